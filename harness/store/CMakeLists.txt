gauntlet_module(store LAYER 2 DEPENDS base)
