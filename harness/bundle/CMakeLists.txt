gauntlet_module(bundle LAYER 8 DEPENDS archive base course judge model package program report services suite)
