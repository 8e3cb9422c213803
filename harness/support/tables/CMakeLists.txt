find_path(GAUNTLET_CCTZ_INCLUDE cctz/time_zone.h REQUIRED)
find_library(GAUNTLET_CCTZ NAMES libcctz.a cctz REQUIRED)
gauntlet_module(tables LINKS "${GAUNTLET_CCTZ}")
target_include_directories(gauntlet_tables SYSTEM PRIVATE "${GAUNTLET_CCTZ_INCLUDE}")
