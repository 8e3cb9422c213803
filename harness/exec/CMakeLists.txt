gauntlet_module(exec)
