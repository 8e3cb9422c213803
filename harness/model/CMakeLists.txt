gauntlet_module(model LAYER 1 DEPENDS base)
