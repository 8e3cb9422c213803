gauntlet_module(unit FOLDERS c java python)
