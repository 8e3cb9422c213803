gauntlet_module(encoding LINKS "${GAUNTLET_UTF8PROC}")
target_include_directories(gauntlet_encoding SYSTEM PRIVATE "${GAUNTLET_UTF8PROC_INCLUDE}")
