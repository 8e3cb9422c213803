gauntlet_module(bundle SMALL)
