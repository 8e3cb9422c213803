gauntlet_module(program LAYER 3 DEPENDS base model settings sandbox store EMBED languages.yaml)
