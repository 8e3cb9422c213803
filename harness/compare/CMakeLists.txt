gauntlet_module(compare LAYER 2 DEPENDS base model)
