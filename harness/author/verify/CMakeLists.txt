gauntlet_module(verify SMALL)
