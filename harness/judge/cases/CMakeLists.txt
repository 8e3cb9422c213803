gauntlet_module(cases)
