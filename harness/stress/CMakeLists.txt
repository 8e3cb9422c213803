gauntlet_module(stress LAYER 6 DEPENDS base encoding judge model program suite)
