gauntlet_module(guess)
