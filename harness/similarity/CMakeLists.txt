gauntlet_module(similarity)
