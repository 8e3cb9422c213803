gauntlet_module(repository LAYER 8 DEPENDS base course encoding intake judge model services)
