include(${CMAKE_CURRENT_LIST_DIR}/compiler_version.cmake)
enable_language(C) # Debian's Assimp package looks for C libraries
include(${CMAKE_CURRENT_LIST_DIR}/libraries.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/rigscope-targets.cmake)
