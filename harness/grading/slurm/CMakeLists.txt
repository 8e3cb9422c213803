gauntlet_module(slurm)
