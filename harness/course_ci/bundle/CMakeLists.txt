gauntlet_module(bundle)
