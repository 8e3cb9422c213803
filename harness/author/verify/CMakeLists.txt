gauntlet_module(verify)
