gauntlet_module(rules)
