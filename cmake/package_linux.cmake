# What the program installs on Linux, and the .deb.
add_custom_command(OUTPUT rigscope.1
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:rigscope> -DOUTPUT=rigscope.1
            -DTEMPLATE=${PROJECT_SOURCE_DIR}/assets/desktop/rigscope.1.in -P ${PROJECT_SOURCE_DIR}/cmake/manual_page.cmake
    DEPENDS rigscope assets/desktop/rigscope.1.in cmake/manual_page.cmake
    COMMENT "Writing the manual page")
add_custom_target(manual_page ALL DEPENDS rigscope.1)

set(share ${CMAKE_INSTALL_DATADIR})
install(TARGETS rigscope)

# The program needs a newer C++ runtime than Debian 12 has, so the .deb brings the compiler's. It is shared, in a private
# directory: Assimp and the OpenGL driver then use the same copy, and no other program does.
set_target_properties(rigscope PROPERTIES INSTALL_RPATH $ORIGIN/../lib/rigscope)
target_link_options(rigscope PRIVATE LINKER:--enable-new-dtags) # a RUNPATH, which LD_LIBRARY_PATH overrides
set(runtime_libraries "")
foreach(soname libstdc++.so.6 libgcc_s.so.1)
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${soname} OUTPUT_VARIABLE library
                    OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    add_custom_command(OUTPUT runtime/${soname}
        COMMAND ${CMAKE_COMMAND} -E make_directory runtime
        COMMAND ${CMAKE_STRIP} --strip-unneeded -o runtime/${soname} ${library}
        DEPENDS ${library}
        COMMENT "Copying ${soname} for the packages")
    list(APPEND runtime_libraries ${PROJECT_BINARY_DIR}/runtime/${soname})
endforeach()
add_custom_target(cxx_runtime ALL DEPENDS ${runtime_libraries})
install(FILES ${runtime_libraries} DESTINATION lib/rigscope COMPONENT runtime EXCLUDE_FROM_ALL)
install(FILES assets/desktop/gcc-runtime.txt DESTINATION ${share}/doc/rigscope COMPONENT runtime EXCLUDE_FROM_ALL)
list(APPEND CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} rigscope runtime /)

install(DIRECTORY assets/samples DESTINATION ${share}/rigscope)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md DESTINATION ${share}/doc/rigscope)
install(DIRECTORY docs DESTINATION ${share}/doc/rigscope)
install(FILES ${PROJECT_BINARY_DIR}/rigscope.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES assets/desktop/completion.bash DESTINATION ${share}/bash-completion/completions RENAME rigscope)
install(FILES assets/desktop/rigscope.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
install(FILES assets/desktop/rigscope.desktop DESTINATION ${share}/applications)
install(FILES assets/desktop/rigscope.xml DESTINATION ${share}/mime/packages)
install(FILES assets/desktop/rigscope.thumbnailer DESTINATION ${share}/thumbnailers)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Rigscope project")
set(CPACK_PACKAGE_DESCRIPTION "Opens FBX, DirectX .X, dotXSI and glTF models, to inspect, pose, check and convert them.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_RIGSCOPE_PROGRAM ${PROJECT_BINARY_DIR}/rigscope)
set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_SOURCE_DIR}/cmake/deb_depends.cmake)
# What is loaded at run time, which dpkg-shlibdeps cannot see.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libegl-mesa0, libgl1-mesa-dri, fonts-inter, fonts-fork-awesome")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "zenity | kdialog, shared-mime-info")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS ffmpeg)
