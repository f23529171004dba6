cmake_minimum_required(VERSION 4.4)
project(pose_in_game LANGUAGES CXX)

set(RIGSCOPE_GIT_URL "" CACHE STRING "Build Rigscope's libraries from here, in place of using installed ones")
if(RIGSCOPE_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(rigscope GIT_REPOSITORY ${RIGSCOPE_GIT_URL} GIT_TAG main)
    FetchContent_MakeAvailable(rigscope)
else()
    find_package(rigscope REQUIRED)
endif()

add_executable(pose_in_game main.cpp)
target_link_libraries(pose_in_game PRIVATE rigscope::document)
