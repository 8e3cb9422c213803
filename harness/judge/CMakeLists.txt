gauntlet_module(judge)
