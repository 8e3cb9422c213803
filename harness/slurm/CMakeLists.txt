gauntlet_module(slurm LAYER 3 DEPENDS base sandbox)
