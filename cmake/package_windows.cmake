# What the program installs on Windows, all in one folder, and the portable zip and the installer that hold it.
install(TARGETS rigscope rigscope_console RUNTIME DESTINATION .)
install(DIRECTORY assets/samples docs ${PROJECT_BINARY_DIR}/fonts DESTINATION .)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md DESTINATION .)
if(RIGSCOPE_WINDOWS_PREFIX)
    install(DIRECTORY ${RIGSCOPE_WINDOWS_PREFIX}/licences DESTINATION .)
elseif(VCPKG_INSTALLED_DIR)
    install(DIRECTORY ${VCPKG_INSTALLED_DIR}/${VCPKG_TARGET_TRIPLET}/share/ DESTINATION licences
            FILES_MATCHING PATTERN copyright)
endif()

set(CPACK_GENERATOR ZIP NSIS)
set(CPACK_PACKAGE_NAME Rigscope)
set(CPACK_PACKAGE_VENDOR "The Rigscope project")
set(CPACK_PACKAGE_FILE_NAME rigscope-${PROJECT_VERSION}-windows-x64)
set(CPACK_PACKAGE_INSTALL_DIRECTORY Rigscope)
set(CPACK_PACKAGE_INSTALL_REGISTRY_KEY Rigscope)
set(CPACK_PACKAGE_EXECUTABLES rigscope Rigscope) # the Start menu's entry
set(CPACK_NSIS_DEFINES "Target amd64-unicode\nManifestDPIAware true")
set(CPACK_NSIS_INSTALL_ROOT $PROGRAMFILES64)
set(CPACK_NSIS_EXECUTABLES_DIRECTORY .)
set(CPACK_NSIS_INSTALLED_ICON_NAME rigscope.exe)
set(CPACK_NSIS_MUI_ICON ${PROJECT_SOURCE_DIR}/assets/windows/rigscope.ico)
set(CPACK_NSIS_MUI_UNIICON ${CPACK_NSIS_MUI_ICON})
set(CPACK_NSIS_IGNORE_LICENSE_PAGE ON)
set(CPACK_NSIS_EXTRA_INSTALL_COMMANDS "!include \"${PROJECT_SOURCE_DIR}/assets/windows/file_types.nsh\"
  !insertmacro REGISTER_FILE_TYPES")
set(CPACK_NSIS_EXTRA_UNINSTALL_COMMANDS "!insertmacro UNREGISTER_FILE_TYPES")
