find_library(GAUNTLET_PUGIXML NAMES libpugixml.a pugixml REQUIRED)
gauntlet_module(render LINKS "${GAUNTLET_PUGIXML}")
