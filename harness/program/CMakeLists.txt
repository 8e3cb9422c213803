gauntlet_module(program LAYER 3 DEPENDS archive base encoding model settings sandbox store
  EMBED languages.yaml c_repairs.yaml batch_server.c)
