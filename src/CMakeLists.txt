rigscope_precompiled_header(rigscope_common)
if(RIGSCOPE_SANITIZE)
    rigscope_precompiled_header(rigscope_common_optimized -O1) # Clang requires one for each optimisation level
endif()

rigscope_layer(errors)
rigscope_layer(os PUBLIC rigscope::errors PRIVATE Threads::Threads)
if(WIN32)
    target_link_libraries(rigscope_os PRIVATE ole32 psapi shell32 uuid)
endif()
rigscope_layer(base PUBLIC rigscope::os PRIVATE PkgConfig::utf8proc nlohmann_json::nlohmann_json)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/version/version_text.h
     CONTENT "#define RIGSCOPE_VERSION \"${PROJECT_VERSION}\"\n")
target_include_directories(rigscope_base PRIVATE ${PROJECT_BINARY_DIR}/generated/version)
rigscope_layer(model PUBLIC rigscope::errors glm::glm PRIVATE rigscope::base)
rigscope_layer(pose PUBLIC rigscope::model PRIVATE rigscope::os PkgConfig::highway)
rigscope_layer(retarget PUBLIC rigscope::pose PRIVATE rigscope::base)
rigscope_layer(clips PUBLIC rigscope::base rigscope::pose rigscope::retarget)
rigscope_layer(drivers PUBLIC rigscope::pose)
rigscope_layer(revise PUBLIC rigscope::clips PRIVATE rigscope::drivers)
rigscope_layer(fixes PUBLIC rigscope::pose PRIVATE rigscope::base)
rigscope_layer(image PUBLIC rigscope::base rigscope::model
               PRIVATE stb::stb squish::squish GIF::GIF PkgConfig::tiff PkgConfig::webp PkgConfig::deflate)
if(WIN32)
    set(stb_source ${PROJECT_BINARY_DIR}/generated/stb_image.c)
    file(CONFIGURE OUTPUT ${stb_source} CONTENT "#define STB_IMAGE_IMPLEMENTATION\n#include <stb_image.h>\n")
    target_sources(rigscope_image PRIVATE ${stb_source})
    set_source_files_properties(${stb_source} PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS -w)
endif()
rigscope_layer(import PUBLIC rigscope::base rigscope::pose
               PRIVATE rigscope::image assimp::assimp meshoptimizer::meshoptimizer TBB::tbb
                       PkgConfig::deflate PkgConfig::draco ZLIB::ZLIB nlohmann_json::nlohmann_json pugixml::pugixml)
rigscope_layer(scene PUBLIC rigscope::clips rigscope::drivers rigscope::revise rigscope::import
               PRIVATE rigscope::image TBB::tbb nlohmann_json::nlohmann_json)
rigscope_layer(document PUBLIC rigscope::scene rigscope::fixes PRIVATE rigscope::image nlohmann_json::nlohmann_json)
rigscope_layer(inspect PUBLIC rigscope::scene)
rigscope_layer(export PUBLIC rigscope::scene PRIVATE rigscope::inspect rigscope::image nlohmann_json::nlohmann_json ZLIB::ZLIB)
rigscope_layer(session PUBLIC rigscope::document rigscope::inspect rigscope::export rigscope::image)
if(NOT RIGSCOPE_PROGRAM)
    return()
endif()

rigscope_layer(platform PUBLIC rigscope::base glm::glm PRIVATE glfw rigscope_desktop)
rigscope_layer(load PUBLIC rigscope::session Threads::Threads)
rigscope_layer(render PUBLIC rigscope::base rigscope::pose PRIVATE rigscope::image rigscope_glad TBB::tbb)
rigscope_embed_shaders(rigscope_render)
rigscope_layer(view PUBLIC rigscope::scene rigscope::render)
rigscope_layer(ui PUBLIC rigscope::view rigscope::session rigscope::load rigscope::platform
               PRIVATE rigscope_imgui nlohmann_json::nlohmann_json)
rigscope_layer(cli PRIVATE rigscope::ui CLI11::CLI11 nlohmann_json::nlohmann_json)

add_executable(rigscope main.cpp)
target_link_libraries(rigscope PRIVATE rigscope::cli)
rigscope_compile_settings(rigscope)
# A generator expression keeps Visual Studio from adding a folder for each configuration.
set_target_properties(rigscope PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}>)
if(WIN32)
    include(${PROJECT_SOURCE_DIR}/cmake/windows_program.cmake)
else()
    # The program looks for its samples beside itself.
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/assets/samples ${PROJECT_BINARY_DIR}/samples SYMBOLIC)
endif()
