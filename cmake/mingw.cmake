# A toolchain file: builds for 64-bit Windows on Debian, with the compiler that scripts/windows/install-compiler.sh
# installs, against the libraries under RIGSCOPE_WINDOWS_PREFIX, which scripts/windows/build-libraries.sh fills.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
cmake_path(SET mingw_directory NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../build/mingw)
set(CMAKE_C_COMPILER ${mingw_directory}/bin/x86_64-w64-mingw32-gcc)
set(CMAKE_CXX_COMPILER ${mingw_directory}/bin/x86_64-w64-mingw32-g++)
set(CMAKE_RC_COMPILER ${mingw_directory}/bin/x86_64-w64-mingw32-windres)
string(JOIN " " CMAKE_CXX_FLAGS_INIT
    -Wa,-mbig-obj # Assimp and unity builds have more sections than a plain object file holds
    -Wa,-muse-unaligned-vector-move # GCC bug 54412: it keeps AVX values in stack slots that it has not aligned
    # Here GCC trusts an inline function to spare the registers that its own copy does, though the linker may take another.
    -fno-ipa-ra)
# Unless it is static, the program needs the compiler's own DLLs, and without them ends silently.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -L\"${RIGSCOPE_WINDOWS_PREFIX}/lib\"")

list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES RIGSCOPE_WINDOWS_PREFIX)
set(CMAKE_FIND_ROOT_PATH ${RIGSCOPE_WINDOWS_PREFIX} ${mingw_directory}/x86_64-w64-mingw32/sysroot/usr)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} ${RIGSCOPE_WINDOWS_PREFIX}/lib/pkgconfig)
set(PKG_CONFIG_ARGN --static)
set(ZLIB_USE_STATIC_LIBS ON)
