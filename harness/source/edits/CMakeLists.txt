gauntlet_module(edits SMALL)
