file(GLOB servers CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
  runtimes/*.java runtimes/*.py)
gauntlet_module(compile FOLDERS assembly quirks runtimes
  EMBED quirks/c_repairs.yaml batch_server.c project_tool.sh ${servers})
