find_package(nlohmann_json REQUIRED)
find_library(GAUNTLET_PUGIXML NAMES libpugixml.a pugixml REQUIRED)
gauntlet_module(formats SMALL FOLDERS cms course dmoj icpc native plain
  EMBED course/pytest_share.py course/vpl_common.sh dmoj/driver.py icpc/compare.py unbuffered.c
  LINKS nlohmann_json::nlohmann_json "${GAUNTLET_PUGIXML}")
