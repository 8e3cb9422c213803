gauntlet_module(compile FOLDERS quirks EMBED quirks/c_repairs.yaml batch_server.c)
