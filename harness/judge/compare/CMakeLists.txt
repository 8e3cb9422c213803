gauntlet_module(compare)
