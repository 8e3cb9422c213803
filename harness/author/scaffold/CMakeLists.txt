gauntlet_module(scaffold
  EMBED problem/gauntlet.yaml problem/statement.md problem/reference.cpp problem/brute_force.cpp
        problem/generator.cpp problem/validator.cpp problem/wrong/empty_run.cpp)
