gauntlet_module(judge LAYER 5 DEPENDS base model compare package program suite)
