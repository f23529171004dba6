# Run with `cmake -P`: fails if CMake is older than CMakeLists.txt requires.
cmake_minimum_required(VERSION 4.4)
