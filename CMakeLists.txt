cmake_minimum_required(VERSION 3.22)
project(rigscope VERSION 0.1.0 DESCRIPTION "A viewer for rigged 3D models" LANGUAGES C CXX)

option(RIGSCOPE_TESTS "Build the tests" OFF)
option(RIGSCOPE_WERROR "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/layers.cmake)
include(cmake/embed.cmake)
add_subdirectory(third_party)
add_subdirectory(src)

if(RIGSCOPE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
