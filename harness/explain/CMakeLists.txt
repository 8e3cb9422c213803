gauntlet_module(explain)
