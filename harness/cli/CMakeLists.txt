find_package(CLI11 REQUIRED)
# The commands may use every other module.
file(GLOB module_lists CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/.." ../*/CMakeLists.txt)
list(TRANSFORM module_lists REPLACE "/CMakeLists.txt" "" OUTPUT_VARIABLE modules)
list(REMOVE_ITEM modules cli runner)
gauntlet_module(cli LAYER 9 DEPENDS ${modules})

add_executable(gauntlet main.cpp)
target_link_libraries(gauntlet PRIVATE gauntlet_cli CLI11::CLI11)
set_target_properties(gauntlet PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
install(TARGETS gauntlet)
