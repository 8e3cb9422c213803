gauntlet_module(suite LAYER 4 DEPENDS base encoding model settings program)
