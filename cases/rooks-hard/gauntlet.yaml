format: gauntlet-problem/1
name: rooks-hard
title: Rooks, on large boards
credit: After POJ 1321
statements: {en: statement.en.md, zh: statement.zh.md}
limits: {time: 1, memory: 256}
compare: lines
bounds: {max_n: 18, max_sets: 20, max_blank: 0}
input: |
  repeat 1..max_sets times as sets until "-1 -1":
    n: 1..max_n, k: 1..n
    board[n][n]: squares ".#"
    require blank_lines(board) <= max_blank

reference: ../../reference/rooks/reference.cpp
brute_force: ../../reference/rooks/brute_force.cpp
validator: ../../generators/rooks/validator.cpp
shrinker: ../../generators/rooks/shrinker.cpp
picture: ../../generators/rooks/picture.cpp
generators:
  boards: ../../generators/rooks/generator.cpp

stress:
  - boards n=1..3 sets=1..2
  - boards n=1..6 sets=1..4
  - boards n=7..11
  - boards n=12..18

groups:
  - name: sample
    points: 0
    reveal: cases
    cases:
      - {name: two-boards, input: ../rooks/samples/1.in, answer: ../rooks/samples/1.ans}

  - name: backtracking
    points: 25
    bounds: {max_n: 8}
    cases:
      - {name: falling, generate: boards n=1..6 sets=20 order=falling}
      - {name: full, generate: boards family=full n=8 k=6, fixed: true}
      - {name: near-full, generate: boards family=near-full n=8 k=7 holes=8}
      - {name: planted, generate: boards family=planted n=7..8 sets=10 density=10..40}

  - name: column-sets
    points: 35
    bounds: {max_n: 11}
    brute_force: false
    cases:
      - {name: full, generate: boards family=full n=11 sets=4 k=7..10, fixed: true}
      - {name: full-9, generate: boards family=full n=9 k=7, fixed: true}
      - {name: near-full, generate: boards family=near-full n=9..11 sets=20 order=falling}
      - {name: mixed, generate: boards n=9..11 sets=20, count: 2}

  - name: wide-counts
    points: 20
    bounds: {max_n: 15}
    brute_force: false
    cases:
      - {name: full, generate: boards family=full n=12..15 sets=4 order=rising k=9..12, fixed: true}
      - {name: near-full, generate: boards family=near-full n=12..15 sets=10 k=8..15}
      - {name: mixed, generate: boards n=12..15 sets=20, count: 2}

  - name: largest
    points: 20
    bounds: {max_sets: 3}
    brute_force: false
    cases:
      - {name: largest-count, generate: boards family=full n=18 k=15, fixed: true}
      - {name: derangements, generate: boards family=off-diagonal width=1 n=18 k=18, fixed: true}
      - {name: near-full, generate: boards family=near-full n=16..18 sets=3 order=falling k=10..18}
      - {name: planted, generate: boards family=planted n=16..18 sets=3 order=rising}

solutions:
  - {program: ../../reference/rooks/right/backtracking.cpp, step: 1, verdict: TLE, score: 25}
  - program: ../../reference/rooks/right/column_sets_32_bit.cpp
    step: 2
    verdict: WA
    score: 60
    mistake: The count is kept in 32 bits, and from n = 12 on it may not fit.
  - {program: ../../reference/rooks/reference.cpp, step: 3, verdict: AC}
