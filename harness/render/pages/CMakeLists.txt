find_path(GAUNTLET_MUSTACHE_INCLUDE kainjow/mustache.hpp REQUIRED)
gauntlet_module(pages
  EMBED templates/page.html templates/overview.html templates/feedback.html
        templates/example.html templates/style.css templates/table.js)
target_include_directories(gauntlet_pages SYSTEM PRIVATE "${GAUNTLET_MUSTACHE_INCLUDE}")
