gauntlet_module(judge FOLDERS evidence)
