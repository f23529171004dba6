find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE unit_sources CONFIGURE_DEPENDS unit/*.cpp)
rigscope_keep_own_system(unit_sources ${CMAKE_CURRENT_SOURCE_DIR})
add_executable(unit_tests ${unit_sources})
if(CMAKE_UNITY_BUILD_BATCH_SIZE)
    set_target_properties(unit_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 60) # each batch instantiates GoogleTest again
endif()
target_include_directories(unit_tests PRIVATE unit)
target_compile_definitions(unit_tests PRIVATE RIGSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(unit_tests PRIVATE $<IF:$<BOOL:${MSVC}>,/Od,-O0>) # optimising tests costs more time than it saves
target_link_libraries(unit_tests PRIVATE rigscope::ui fuzz_targets GTest::gmock GTest::gtest rapidcheck ZLIB::ZLIB
                                         meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json PkgConfig::draco)
target_precompile_headers(unit_tests PRIVATE
    <filesystem> <glm/glm.hpp> <glm/gtc/quaternion.hpp> <gmock/gmock.h> <rapidcheck.h>
    ${PROJECT_SOURCE_DIR}/src/errors/format_instantiation.h)
rigscope_warnings(unit_tests)
# RapidCheck uses std::aligned_storage, and clang-tidy and Clang report that even in a system header.
target_compile_options(unit_tests PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-Wno-deprecated-declarations>)
if(WIN32)
    add_executable(windows_child windows/child.cpp)
    target_link_libraries(windows_child PRIVATE rigscope::os)
    rigscope_warnings(windows_child)
    add_dependencies(unit_tests windows_child)
    if(RIGSCOPE_WINDOWS_PREFIX)
        set_target_properties(unit_tests PROPERTIES CXX_LINKER_LAUNCHER ${PROJECT_SOURCE_DIR}/scripts/windows/link-with-lld.sh)
    endif()
    add_test(NAME unit COMMAND unit_tests --gtest_brief=1)
    return() # the other tests need Linux, from where scripts/test-windows.sh runs them on the Windows program
endif()

if(RIGSCOPE_SANITIZE)
    # A sanitized process takes longer to start and end than most tests take to run, so they share a few.
    foreach(shard RANGE 3)
        add_test(NAME unit.shard_${shard} COMMAND unit_tests --gtest_brief=1)
        set_tests_properties(unit.shard_${shard} PROPERTIES ENVIRONMENT "GTEST_TOTAL_SHARDS=4;GTEST_SHARD_INDEX=${shard}")
    endforeach()
else()
    gtest_discover_tests(unit_tests DISCOVERY_TIMEOUT 60)
endif()

add_test(NAME compile.dropped_result
         COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_CXX_COMPILER}
                 "-DINCLUDES=$<TARGET_PROPERTY:rigscope_errors,INCLUDE_DIRECTORIES>"
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/compile/dropped_result.cmake)

# Debian's Python modules belong to the system's interpreter, which need not be the first on PATH.
find_program(RIGSCOPE_PYTHON python3 HINTS /usr/bin REQUIRED)
file(GLOB program_tests CONFIGURE_DEPENDS program/test_*.py)
list(FILTER program_tests EXCLUDE REGEX "/test_windows.py$") # which is for Wine
if(RIGSCOPE_SANITIZE)
    # These test the build's products, and a package or a game would need the sanitizers' runtime.
    list(FILTER program_tests EXCLUDE REGEX "/test_(install|packages).py$")
endif()
foreach(file IN LISTS program_tests)
    cmake_path(GET file STEM name)
    add_test(NAME program.${name} COMMAND ${RIGSCOPE_PYTHON} -B -m unittest -v ${name}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/program)
    set_tests_properties(program.${name} PROPERTIES ENVIRONMENT RIGSCOPE=$<TARGET_FILE:rigscope> TIMEOUT 900)
    if(RIGSCOPE_SANITIZE)
        # Mesa leaks as it is unloaded, which leaves no name to suppress, so only the unit tests look for leaks.
        # They alone also look for use after return, which makes a command half as slow again.
        set_property(TEST program.${name} APPEND PROPERTY ENVIRONMENT
                     ASAN_OPTIONS=detect_leaks=0:detect_stack_use_after_return=0)
    endif()
endforeach()
