# The components: "program" is what the downloads hold, with "runtime" on Linux; "libraries" is for other CMake projects.
include(CMakePackageConfigHelpers)

set(public_layers errors os base model pose retarget clips drivers revise fixes image import scene document
                  inspect export session)
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/rigscope)
foreach(layer IN LISTS public_layers)
    install(TARGETS rigscope_${layer} EXPORT rigscope COMPONENT libraries)
    install(DIRECTORY src/${layer} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/rigscope COMPONENT libraries
            FILES_MATCHING PATTERN *.h PATTERN posix EXCLUDE PATTERN windows EXCLUDE)
endforeach()
install(DIRECTORY include/rigscope DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} COMPONENT libraries)
install(EXPORT rigscope NAMESPACE rigscope:: FILE rigscope-targets.cmake DESTINATION ${config_folder}
        COMPONENT libraries)
write_basic_package_version_file(rigscope-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/rigscope-config.cmake cmake/compiler_version.cmake third_party/libraries.cmake
              ${PROJECT_BINARY_DIR}/rigscope-config-version.cmake
        DESTINATION ${config_folder} COMPONENT libraries)

if(NOT RIGSCOPE_PROGRAM)
    return()
endif()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} rigscope program /)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
if(WIN32)
    include(${CMAKE_CURRENT_LIST_DIR}/package_windows.cmake)
else()
    include(${CMAKE_CURRENT_LIST_DIR}/package_linux.cmake)
endif()
include(CPack)
