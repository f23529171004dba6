# Stops with a clear message if the C++ compiler is too old. An installed rigscope-config.cmake reads this file too.
block()
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
        set(compiler_name GCC)
        set(min_version 16)
        if(MINGW)
            set(min_version 15) # the newest cross compiler that is packaged
        endif()
    elseif(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
        set(compiler_name Clang)
        set(min_version 22)
    elseif(CMAKE_CXX_COMPILER_ID STREQUAL MSVC)
        set(compiler_name MSVC)
        set(min_version 19.44) # Visual Studio 2022 17.14
    endif()
    if(DEFINED min_version AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS min_version)
        message(FATAL_ERROR "Rigscope is written in C++23 and requires ${compiler_name} ${min_version} or later, but "
                            "${CMAKE_CXX_COMPILER} is version ${CMAKE_CXX_COMPILER_VERSION}. Set CC and CXX to a "
                            "newer compiler, and delete ${CMAKE_BINARY_DIR}/CMakeCache.txt.")
    endif()
endblock()
