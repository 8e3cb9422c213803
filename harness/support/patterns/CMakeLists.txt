pkg_check_modules(GAUNTLET_RE2 REQUIRED re2)
gauntlet_module(patterns LINKS ${GAUNTLET_RE2_LINK_LIBRARIES})
target_include_directories(gauntlet_patterns SYSTEM PRIVATE ${GAUNTLET_RE2_INCLUDE_DIRS})
