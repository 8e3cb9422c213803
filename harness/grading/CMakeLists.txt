gauntlet_module(grading)
