gauntlet_module(program LAYER 3 DEPENDS base model settings archive sandbox store EMBED languages.yaml)
