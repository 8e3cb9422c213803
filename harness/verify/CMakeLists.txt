gauntlet_module(verify LAYER 7 DEPENDS base model report package program suite judge stress)
