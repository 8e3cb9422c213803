find_package(nlohmann_json REQUIRED)
find_library(GAUNTLET_PUGIXML NAMES libpugixml.a pugixml REQUIRED)
gauntlet_module(services SMALL
                LINKS nlohmann_json::nlohmann_json "${GAUNTLET_PUGIXML}")
