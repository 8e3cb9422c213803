gauntlet_module(compile FOLDERS assembly quirks EMBED quirks/c_repairs.yaml batch_server.c)
