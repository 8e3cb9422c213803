gauntlet_module(yaml LINKS yaml-cpp::yaml-cpp "${GAUNTLET_UTF8PROC}")
target_include_directories(gauntlet_yaml SYSTEM PRIVATE "${GAUNTLET_UTF8PROC_INCLUDE}")
