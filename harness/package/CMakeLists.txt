find_package(nlohmann_json REQUIRED)
find_library(GAUNTLET_PUGIXML NAMES libpugixml.a pugixml REQUIRED)
gauntlet_module(package LAYER 3 DEPENDS base model settings encoding archive
  LINKS nlohmann_json::nlohmann_json "${GAUNTLET_PUGIXML}")
