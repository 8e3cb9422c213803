gauntlet_module(repair)
