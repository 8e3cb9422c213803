gauntlet_module(package LAYER 3 DEPENDS base model settings)
