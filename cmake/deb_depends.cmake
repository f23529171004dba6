# CPack reads this as it packs. It asks dpkg-shlibdeps what the program needs, but for GLFW: Debian has that in two
# packages, for X11 and for Wayland, which exclude each other and of which either serves.
set(folder ${CPACK_PACKAGE_DIRECTORY}/_CPack_Packages/depends)
file(WRITE ${folder}/debian/control "")
execute_process(COMMAND dpkg-shlibdeps -O -xlibglfw3 -xlibglfw3-wayland --ignore-missing-info ${CPACK_RIGSCOPE_PROGRAM}
                WORKING_DIRECTORY ${folder} OUTPUT_VARIABLE linked OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET
                COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "shlibs:Depends=" "" linked "${linked}")
string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libglfw3 (>= 3.3) | libglfw3-wayland (>= 3.3), ${linked}")
