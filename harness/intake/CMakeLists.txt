find_path(GAUNTLET_CCTZ_INCLUDE cctz/time_zone.h REQUIRED)
find_library(GAUNTLET_CCTZ NAMES libcctz.a cctz REQUIRED)
gauntlet_module(intake LAYER 3 DEPENDS base model settings encoding archive LINKS "${GAUNTLET_CCTZ}")
target_include_directories(gauntlet_intake SYSTEM PRIVATE "${GAUNTLET_CCTZ_INCLUDE}")
