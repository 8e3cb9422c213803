gauntlet_module(model)
