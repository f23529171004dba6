# What the program needs on Windows: its resources, the twin for terminals, and the files that lie beside it.
set(assets ${PROJECT_SOURCE_DIR}/assets/windows)
configure_file(${assets}/rigscope.rc.in ${PROJECT_BINARY_DIR}/generated/rigscope.rc @ONLY)
target_sources(rigscope PRIVATE ${PROJECT_BINARY_DIR}/generated/rigscope.rc)
set_target_properties(rigscope PROPERTIES WIN32_EXECUTABLE ON) # so that a double click opens no console
if(MSVC)
    target_link_options(rigscope PRIVATE /ENTRY:mainCRTStartup /MANIFEST:NO)
endif()

add_executable(rigscope_console console_main.cpp)
target_link_libraries(rigscope_console PRIVATE rigscope::os)
rigscope_compile_settings(rigscope_console)
set_target_properties(rigscope_console PROPERTIES OUTPUT_NAME rigscope SUFFIX .com PDB_NAME rigscope_console
                                                  ARCHIVE_OUTPUT_NAME rigscope_console
                                                  RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}>)

file(GLOB samples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/samples/*)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/samples) # or each would be copied to a file of this name
foreach(sample IN LISTS samples)
    configure_file(${sample} ${PROJECT_BINARY_DIR}/samples/ COPYONLY)
endforeach()

set(RIGSCOPE_FONT_FOLDERS /usr/share/fonts/opentype/inter /usr/share/fonts/truetype/fork-awesome CACHE STRING
    "Where the fonts to bundle are")
foreach(font Inter-Regular.otf Inter-SemiBold.otf forkawesome-webfont.ttf)
    find_file(RIGSCOPE_${font} ${font} PATHS ${RIGSCOPE_FONT_FOLDERS} NO_CMAKE_FIND_ROOT_PATH REQUIRED)
    configure_file(${RIGSCOPE_${font}} ${PROJECT_BINARY_DIR}/fonts/${font} COPYONLY)
endforeach()
