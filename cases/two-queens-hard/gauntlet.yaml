format: gauntlet-problem/1
name: two-queens-hard
title: Two sets of queens, on large boards
credit: After Lanqiao BASIC-27
statements: {en: statement.en.md, zh: statement.zh.md}
limits: {time: 2, memory: 512}
compare: lines
bounds: {max_n: 13}
input: |
  n: 1..max_n
  board[n][n]: squares "01" spaced

reference: ../../reference/two-queens/reference.cpp
brute_force: ../../reference/two-queens/brute_force.cpp
validator: ../../generators/two-queens/validator.cpp
shrinker: ../../generators/two-queens/shrinker.cpp
picture: ../../generators/two-queens/picture.cpp
generators:
  board: ../../generators/two-queens/generator.cpp

stress:
  - board n=1..5
  - board n=6..8
  - board n=9..11
  - board n=12..13

groups:
  - name: sample
    points: 0
    reveal: cases
    cases:
      - {name: open, input: ../two-queens/samples/1.in, answer: ../two-queens/samples/1.ans}
      - {name: one-blocked, input: ../two-queens/samples/2.in, answer: ../two-queens/samples/2.ans}

  - name: backtracking
    points: 25
    bounds: {max_n: 8}
    cases:
      - {name: open-1, generate: board family=full n=1, fixed: true}
      - {name: open-5, generate: board family=full n=5, fixed: true}
      - {name: open-8, generate: board family=full n=8, fixed: true}
      - {name: near-full, generate: board family=near-full n=8 holes=5}
      - {name: planted, generate: board family=planted n=7..8 density=40..60 pairs=2, count: 2}

  - name: pairs
    points: 35
    bounds: {max_n: 11}
    brute_force: false
    cases:
      - {name: open-11, generate: board family=full n=11, fixed: true}
      - {name: open-9, generate: board family=full n=9, fixed: true}
      - {name: near-full-10, generate: board family=near-full n=10 holes=6}
      - {name: near-full-11, generate: board family=near-full n=11 holes=5}
      - {name: planted, generate: board family=planted n=10..11 density=50..70 pairs=2, count: 2}

  - name: bit-sets
    points: 40
    brute_force: false
    cases:
      - {name: open-13, generate: board family=full n=13, fixed: true}
      - {name: open-12, generate: board family=full n=12, fixed: true}
      - {name: near-full, generate: board family=near-full n=13 holes=4}
      - {name: banded, generate: board family=banded n=13 width=7 pairs=1}
      - {name: planted, generate: board family=planted n=12..13 density=60..80 pairs=2, count: 2}

solutions:
  - {program: ../../reference/two-queens/right/backtracking.cpp, step: 1, verdict: TLE, score: 25}
  - {program: ../../reference/two-queens/right/compare_pairs.cpp, step: 2, verdict: TLE, score: 60}
  - {program: ../../reference/two-queens/reference.cpp, step: 3, verdict: AC}
