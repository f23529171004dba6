function(rigscope_warnings target)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W3 $<$<BOOL:${RIGSCOPE_WERROR}>:/WX>)
        return()
    endif()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                                             $<$<BOOL:${RIGSCOPE_WERROR}>:-Werror>)
    if(MINGW AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
        target_compile_options(${target} PRIVATE -Wno-maybe-uninitialized) # it fires for a moved std::optional
    endif()
endfunction()

# Makes a target that holds the precompiled header: the standard library and glm. Further arguments are compile options,
# which the targets that use it inherit.
function(rigscope_precompiled_header target)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/common.cpp CONTENT "")
    add_library(${target} OBJECT ${PROJECT_BINARY_DIR}/generated/common.cpp)
    target_link_libraries(${target} PUBLIC glm::glm)
    target_compile_options(${target} PUBLIC ${ARGN})
    rigscope_warnings(${target})
    target_precompile_headers(${target} PRIVATE
        <algorithm> <array> <filesystem> <format> <functional> <map> <memory> <optional> <ranges> <span> <string>
        <unordered_map> <vector> <glm/glm.hpp> <glm/gtc/quaternion.hpp> errors/format_instantiation.h errors/result.h)
endfunction()

# Warnings, and the precompiled header.
function(rigscope_compile_settings target)
    set(common rigscope_common)
    # With the sanitizers and no optimisation, the layers that loop over vertices, pixels and keys run up to 40 times
    # slower than in a release. For the other layers, optimising takes more time than it saves in the tests.
    if(RIGSCOPE_SANITIZE AND
       target MATCHES "^rigscope_(errors|base|model|pose|retarget|drivers|image|import|export|render)$")
        set(common rigscope_common_optimized)
    endif()
    rigscope_warnings(${target})
    if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
        target_precompile_headers(${target} REUSE_FROM ${common})
    endif()
    target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:${common}>)
endfunction()

# Takes out of a list of files under ROOT those in a folder posix/ or windows/ that is not of the system being built for.
function(rigscope_keep_own_system list_name root)
    if(WIN32)
        set(other posix)
    else()
        set(other windows)
    endif()
    set(kept "")
    foreach(file IN LISTS ${list_name})
        file(RELATIVE_PATH below ${root} ${file})
        if(NOT below MATCHES "(^|/)${other}/")
            list(APPEND kept ${file})
        endif()
    endforeach()
    set(${list_name} ${kept} PARENT_SCOPE)
endfunction()

# rigscope_layer(NAME [PUBLIC libraries...] [PRIVATE libraries...])
#
# Makes the library rigscope::NAME from every source under src/NAME. Its headers are reached through a
# link in a folder of its own, so `#include "NAME/..."` compiles only in targets that link the layer.
function(rigscope_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "PUBLIC;PRIVATE")
    set(folder ${PROJECT_SOURCE_DIR}/src/${name})
    set(include_root ${PROJECT_BINARY_DIR}/layers/${name})
    if(CMAKE_HOST_WIN32) # where links need a privilege, so only other systems' builds guard the layers
        set(include_root ${PROJECT_SOURCE_DIR}/src)
    else()
        file(MAKE_DIRECTORY ${include_root})
        file(CREATE_LINK ${folder} ${include_root}/${name} SYMBOLIC)
    endif()
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    rigscope_keep_own_system(sources ${folder})

    add_library(rigscope_${name} STATIC ${sources})
    add_library(rigscope::${name} ALIAS rigscope_${name})
    set_target_properties(rigscope_${name} PROPERTIES EXPORT_NAME ${name})
    target_compile_features(rigscope_${name} PUBLIC cxx_std_23)
    target_include_directories(rigscope_${name} PUBLIC
        $<BUILD_INTERFACE:${include_root}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/rigscope>
        $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    target_link_libraries(rigscope_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
    rigscope_compile_settings(rigscope_${name})
endfunction()
