find_path(GAUNTLET_MUSTACHE_INCLUDE kainjow/mustache.hpp REQUIRED)
file(GLOB templates CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" templates/*)
gauntlet_module(pages EMBED ${templates})
target_include_directories(gauntlet_pages SYSTEM PRIVATE "${GAUNTLET_MUSTACHE_INCLUDE}")
