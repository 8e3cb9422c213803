find_package(CLI11 REQUIRED)
gauntlet_module(cli)

add_executable(gauntlet main.cpp)
target_link_libraries(gauntlet PRIVATE gauntlet_cli CLI11::CLI11)
set_target_properties(gauntlet PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
install(TARGETS gauntlet)
