format: gauntlet-assignment/1
title: "@TITLE@"

# The final cases come from this seed. Keep it, and this repository, from students.
seed: "@SEED@"

problems:
@PROBLEMS@
