gauntlet_module(intake)
