gauntlet_module(scaffold SMALL
  EMBED problem/gauntlet.yaml problem/described.yaml problem/statement.md
        problem/generator.cpp problem/validator.cpp
        problem/reference.cpp problem/brute_force.cpp problem/wrong/empty_run.cpp
        problem/reference.c problem/brute_force.c problem/wrong/empty_run.c
        problem/reference.java problem/brute_force.java problem/wrong/empty_run.java
        problem/reference.py problem/brute_force.py problem/wrong/empty_run.py)
