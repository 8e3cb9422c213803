gauntlet_module(slurm SMALL)
