gauntlet_module(repository LAYER 8 DEPENDS base course intake judge model services)
