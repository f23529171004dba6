# Compiles through ccache where it is installed, unless the user has chosen a launcher. CCACHE_DISABLE=1 turns it off.
find_program(RIGSCOPE_CCACHE ccache NO_CMAKE_FIND_ROOT_PATH)
if(NOT RIGSCOPE_CCACHE OR DEFINED CMAKE_CXX_COMPILER_LAUNCHER OR MSVC)
    return()
endif()

# base_dir lets checkouts share cache entries. Precompiled headers are cached only with this sloppiness.
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH checkout_directory)
set(CMAKE_C_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${checkout_directory}
                              CCACHE_SLOPPINESS=pch_defines,time_macros ${RIGSCOPE_CCACHE})
set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_C_COMPILER_LAUNCHER})
