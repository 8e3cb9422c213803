gauntlet_module(suite LAYER 4 DEPENDS base model settings program)
