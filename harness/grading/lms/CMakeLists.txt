gauntlet_module(lms)
