find_package(CLI11 REQUIRED)
gauntlet_module(cli SMALL)

add_executable(gauntlet main.cpp)
target_link_libraries(gauntlet PRIVATE gauntlet_cli CLI11::CLI11)
# Course bundles hold the program, so it must be small.
target_compile_options(gauntlet PRIVATE $<$<CONFIG:Release>:-Os>)
target_link_options(gauntlet PRIVATE $<$<CONFIG:Release>:LINKER:--gc-sections>)
set_target_properties(gauntlet PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
install(TARGETS gauntlet)
