# How everything is compiled for Windows, by MinGW or by MSVC.
add_compile_definitions(UNICODE _UNICODE NOMINMAX WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00 _CRT_SECURE_NO_WARNINGS)

# Each thread gets the stack that it has on Linux.
set(stack_bytes 8388608)
if(MSVC)
    add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:/utf-8;/bigobj>"
                        "$<$<COMPILE_LANGUAGE:CXX>:/permissive-;/Zc:preprocessor;/Zc:__cplusplus>")
    add_link_options(/STACK:${stack_bytes})
else()
    add_link_options(LINKER:--stack,${stack_bytes})
endif()
