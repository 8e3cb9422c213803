format: gauntlet-problem/1
name: all-queens
title: All queens
credit: Formosa OJ 1239
statements: {en: statement.en.md, zh: statement.zh.md}
limits: {time: 2, memory: 256}
compare: lines
bounds: {max_n: 12, max_t: 10}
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
  - sizes n=4..6
  - sizes n=4..6 t=2..3
  - sizes n=4..8 t=1..10
  - sizes n=4..6 t=1..2 with=9..10
  - sizes n=11..12

# There are few possible inputs, so each case differs from the others in T or in its largest N:
# no seed can make two of them equal.
groups:
  - name: sample
    points: 0
    reveal: cases
    cases:
      - {name: four, input: samples/1.in, answer: samples/1.ans}

  - name: tiny
    points: 20
    bounds: {max_n: 6}
    cases:
      - {name: five, text: "1\n5\n"}
      - {name: six, text: "1\n6\n"}
      - {name: rising, generate: sizes t=3 order=rising, fixed: true}
      - {name: repeated, generate: sizes t=2 order=repeated, fixed: true}
      - {name: most-values, generate: sizes t=10}

  - name: small
    points: 25
    bounds: {max_n: 9}
    cases:
      - {name: seven, text: "1\n7\n"}
      - {name: eight, text: "1\n8\n"}
      - {name: falling, generate: sizes t=6 order=falling, fixed: true}
      - {name: repeated, generate: sizes t=4 n=7..8 order=repeated, fixed: true}
      - {name: random, generate: sizes t=8 n=4..8 with=9}

  - name: two-digits
    points: 25
    bounds: {max_n: 10}
    cases:
      - {name: ten, text: "1\n10\n"}
      - {name: repeated, text: "3\n7\n10\n7\n"}
      - {name: rising, generate: sizes t=7 order=rising, fixed: true}
      - {name: random, generate: sizes t=9 n=4..9 with=10}

  - name: large
    points: 30
    cases:
      - {name: twelve, text: "1\n12\n"}
      - {name: eleven, text: "3\n11\n5\n5\n"}
      - {name: random, generate: sizes t=5 n=4..9 with=12}

solutions:
  - {program: ../../reference/all-queens/right/backtracking.cpp, verdict: AC}
  - {program: ../../reference/all-queens/right/Backtracking.java, verdict: AC}
  - {program: ../../reference/all-queens/right/backtracking.py, verdict: AC}
  - {program: ../../reference/all-queens/slow/every_permutation.cpp, verdict: TLE, score: 70}
  - program: ../../reference/all-queens/wrong/zero_based.cpp
    verdict: WA
    score: 0
    mistake: Columns are numbered from 0 instead of 1.
  - program: ../../reference/all-queens/wrong/sorts_as_text.cpp
    verdict: WA
    score: 45
    mistake: The lines are sorted as text, so 10 comes before 2.
  - program: ../../reference/all-queens/wrong/swaps_rows_and_columns.cpp
    verdict: WA
    score: 0
    mistake: The search goes column by column while the lines go row by row, so the lines come in the wrong order.
  - program: ../../reference/all-queens/wrong/keeps_earlier_lines.cpp
    verdict: WA
    score: 0
    mistake: The list of placements is not cleared, so those of earlier values of N are printed again.
  - program: ../../reference/all-queens/wrong/ignores_t.cpp
    verdict: WA
    score: 0
    mistake: The first line, T, is treated as one more value of N.
  - program: ../../reference/all-queens/wrong/one_value.cpp
    verdict: WA
    score: 0
    mistake: Only the first value of N is read.
  - program: ../../reference/all-queens/wrong/skips_repeated_values.cpp
    verdict: WA
    score: 0
    mistake: A value of N that has come before prints nothing.
  - program: ../../reference/all-queens/wrong/first_placement_only.cpp
    verdict: WA
    score: 0
    mistake: The search ends at the first placement.
  - program: ../../reference/all-queens/wrong/decreasing_order.cpp
    verdict: WA
    score: 0
    mistake: The lines come in decreasing instead of increasing order.
  - program: ../../reference/all-queens/wrong/single_digit_columns.cpp
    verdict: WA
    score: 45
    mistake: Each column is printed as one character, which fails from 10 on.
  - program: ../../reference/all-queens/wrong/no_spaces.cpp
    verdict: WA
    score: 0
    mistake: The numbers of a line are printed without spaces between them.
  - program: ../../reference/all-queens/wrong/prints_the_count.cpp
    verdict: WA
    score: 0
    mistake: The number of placements is printed after them.
  - program: ../../reference/all-queens/wrong/wrapping_diagonals.cpp
    verdict: WA
    score: 0
    mistake: The diagonals wrap around the edges of the board, so queens attack squares that they cannot reach.
  - program: ../../reference/all-queens/wrong/mirror_skips_the_middle.cpp
    verdict: WA
    score: 0
    mistake: The first queen never stands in the middle column of an odd board.
  - program: ../../reference/all-queens/wrong/crashes_at_twelve.cpp
    verdict: RTE
    score: 70
    mistake: Rows are counted from 1 but their array has only 12 places, so row 12 is outside it.
