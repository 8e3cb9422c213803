format: gauntlet-problem/1
name: all-queens-hard
title: All queens, on large boards
credit: After Formosa OJ 1239
statements: {en: statement.en.md, zh: statement.zh.md}
limits: {time: 1, memory: 256}
compare: lines
bounds: {max_n: 14, max_t: 10}
input: |
  t: 1..max_t
  repeat t times:
    n: 4..max_n
  require count(n > 10) <= 1

reference: ../../reference/all-queens/reference.cpp
brute_force: ../../reference/all-queens/brute_force.cpp
validator: ../../generators/all-queens/validator.cpp
shrinker: ../../generators/all-queens/shrinker.cpp
picture: ../../generators/all-queens/picture.cpp
generators:
  sizes: ../../generators/all-queens/generator.cpp

stress:
  - sizes n=4..6 t=1..3
  - sizes n=4..8 t=1..10
  - sizes n=4..6 t=1..2 with=9..11
  - sizes n=12..14

groups:
  - name: sample
    points: 0
    reveal: cases
    cases:
      - {name: four, input: ../all-queens/samples/1.in, answer: ../all-queens/samples/1.ans}

  - name: backtracking
    points: 40
    bounds: {max_n: 12}
    cases:
      - {name: falling, generate: sizes t=7 order=falling, fixed: true}
      - {name: with-eleven, generate: sizes t=10 n=4..8 with=11}
      - {name: twelve, text: "1\n12\n"}

  - name: bit-masks
    points: 60
    brute_force: false
    cases:
      - {name: fourteen, text: "1\n14\n"}
      - {name: with-thirteen, generate: sizes t=6 with=13}
      - {name: with-fourteen, generate: sizes t=4 with=14}

solutions:
  - {program: ../../reference/all-queens/right/backtracking.cpp, step: 1, verdict: TLE, score: 40}
  - {program: ../../reference/all-queens/reference.cpp, step: 2, verdict: AC}
