file(GLOB runners CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
  c/runner/* java/runner/*.java python/runner/*.py)
gauntlet_module(unit SMALL FOLDERS c java python EMBED ${runners})
