format: gauntlet-problem/1
title: Rooks, as a function
submit: rooks.cpp
provide: starter/rooks.hpp
starter: starter/
reference: reference.cpp
groups:
  - name: unit
    points: 100
    scoring: sum
    reveal: cases
    tests: rooks_test.cpp
    cases:
      - {name: Rooks.FullBoard, weight: 2}
solutions:
  - {program: wrong/shares_columns.cpp, verdict: WA}
