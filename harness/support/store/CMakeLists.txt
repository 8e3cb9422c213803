gauntlet_module(store)
