format: gauntlet-problem/1
name: two-queens
title: Two sets of queens
credit: Lanqiao BASIC-27
statements: {en: statement.en.md, zh: statement.zh.md}
limits: {time: 1, memory: 512}
compare: lines
bounds: {max_n: 8}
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
  - board n=1..3 family=uniform density=70..100
  - board n=4
  - board n=4..5 family=near-full holes=0..2
  - board n=4..5 family=uniform density=0..10
  - board n=5
  - board n=6
  - board n=7
  - board n=8

# Fixed cases catch every known mistake whatever the seed. Random cases differ in size or in their
# number of holes, or have far too many possible boards to collide; most have a planted answer.
groups:
  - name: sample
    points: 0
    reveal: cases
    cases:
      - {name: open, input: samples/1.in, answer: samples/1.ans}
      - {name: one-blocked, input: samples/2.in, answer: samples/2.ans}

  - name: tiny
    points: 20
    bounds: {max_n: 5}
    cases:
      - {name: open-1, generate: board family=full n=1, fixed: true}
      - {name: open-2, generate: board family=full n=2, fixed: true}
      - {name: open-3, generate: board family=full n=3, fixed: true}
      - {name: just-room, text: "4\n0 1 1 0\n1 0 0 1\n1 0 0 1\n0 1 1 0\n"}
      - {name: open-5, generate: board family=full n=5, fixed: true}
      - {name: centre-blocked, text: "5\n1 1 1 1 1\n1 1 1 1 1\n1 1 0 1 1\n1 1 1 1 1\n1 1 1 1 1\n"}
      - {name: two-holes, generate: board family=near-full n=5 holes=2, fixed: true}
      - {name: three-holes, generate: board family=near-full n=5 holes=3, fixed: true}
      - {name: planted, generate: board family=planted n=5 density=25, fixed: true}

  - name: small
    points: 20
    bounds: {max_n: 7}
    cases:
      - {name: open-6, generate: board family=full n=6, fixed: true}
      - {name: open-7, generate: board family=full n=7, fixed: true}
      - {name: near-full-6, generate: board family=near-full n=6 holes=3, fixed: true}
      - {name: near-full-7, generate: board family=near-full n=7 holes=5, fixed: true}
      - {name: planted-6, generate: board family=planted n=6 density=40}
      - {name: planted-7, generate: board family=planted n=7 density=40..60 pairs=2, count: 3}
      - {name: four-holes, generate: board family=near-full n=7 holes=4}
      - {name: eight-holes, generate: board family=near-full n=7 holes=8 pairs=1}

  - name: shapes
    points: 30
    cases:
      - {name: off-diagonal, generate: board family=off-diagonal n=8 width=1, fixed: true}
      - {name: empty, generate: board family=empty n=8, fixed: true}
      - {name: blocked-row, generate: board family=blocked-lines n=8 rows=1 columns=0}
      - {name: blocked-column, generate: board family=blocked-lines n=8 rows=0 columns=1}
      - {name: triangular, generate: board family=triangular n=8 pairs=2}
      - {name: wide-band, generate: board family=banded n=8 width=5, fixed: true}
      - {name: narrow-band, generate: board family=banded n=8 width=2 pairs=2}
      - {name: blocks, generate: board family=blocks n=8 pairs=3}
      - {name: only-planted, generate: board family=empty n=8 pairs=3}
      - {name: planted, generate: board family=planted n=8 density=30..60 pairs=2, count: 4}

  - name: open
    points: 30
    cases:
      - {name: open-8, generate: board family=full n=8, fixed: true}
      - {name: one-hole, generate: board family=near-full n=8 holes=1}
      - {name: two-holes, generate: board family=near-full n=8 holes=2}
      - {name: three-holes, generate: board family=near-full n=8 holes=3, fixed: true}
      - {name: five-holes, generate: board family=near-full n=8 holes=5}
      - {name: seven-holes, generate: board family=near-full n=8 holes=7}
      - {name: ten-holes, generate: board family=near-full n=8 holes=10}
      - {name: uniform, generate: board family=uniform n=8 density=78, count: 2}
      - {name: planted, generate: board family=planted n=8 density=70 pairs=1, count: 2}

solutions:
  - {program: ../../reference/two-queens/right/backtracking.cpp, verdict: AC}
  - {program: ../../reference/two-queens/right/Backtracking.java, verdict: AC}
  - {program: ../../reference/two-queens/right/backtracking.py, verdict: AC}
  - {program: ../../reference/two-queens/slow/every_arrangement.cpp, verdict: TLE, score: 20}
  - program: ../../reference/two-queens/wrong/one_colour.cpp
    verdict: WA
    score: 0
    mistake: Only the placements of one colour are counted.
  - program: ../../reference/two-queens/wrong/colours_share_squares.cpp
    verdict: WA
    score: 0
    mistake: A black and a white queen may stand on the same square.
  - program: ../../reference/two-queens/wrong/halves_the_count.cpp
    verdict: WA
    score: 0
    mistake: Swapping the colours is not counted as a different way, so the count is halved.
  - program: ../../reference/two-queens/wrong/white_ignores_blocks.cpp
    verdict: WA
    score: 0
    mistake: The second colour may stand on blocked squares.
  - program: ../../reference/two-queens/wrong/ignores_blocks.cpp
    verdict: WA
    score: 0
    mistake: Queens of both colours may stand on blocked squares.
  - program: ../../reference/two-queens/wrong/swaps_symbols.cpp
    verdict: WA
    score: 0
    mistake: Queens are put on the 0 squares instead of the 1 squares.
  - program: ../../reference/two-queens/wrong/any_two_placements.cpp
    verdict: WA
    score: 0
    mistake: Any two different placements are counted as a pair, even if they have a square in common.
  - program: ../../reference/two-queens/wrong/wrapping_diagonals.cpp
    verdict: WA
    score: 0
    mistake: The diagonals wrap around the edges of the board, so queens attack squares that they cannot reach.
  - program: ../../reference/two-queens/wrong/greedy.cpp
    verdict: WA
    score: 0
    mistake: Each queen takes the first safe square of its row and is never moved again.
  - program: ../../reference/two-queens/wrong/first_white_only.cpp
    verdict: WA
    score: 0
    mistake: For each placement of the first colour, only one placement of the second is counted.
  - program: ../../reference/two-queens/wrong/debug_output.cpp
    verdict: WA
    score: 0
    mistake: The program prints the placements that it finds as well as the count.
  - program: ../../reference/two-queens/wrong/reopens_blocked_squares.cpp
    verdict: WA
    score: 0
    mistake: Squares are set back to 1 after each try even if they were blocked, so blocked squares open up.
  - program: ../../reference/two-queens/wrong/crashes_at_eight.cpp
    verdict: RTE
    score: 40
    mistake: Rows are counted from 1 but the board's array has only 8 places, so row 8 is outside it.
  - program: ../../reference/two-queens/wrong/main_diagonals_only.cpp
    verdict: WA
    score: 0
    mistake: Only the two long diagonals of the board are checked.
  - program: ../../reference/two-queens/wrong/adjacent_row_only.cpp
    verdict: WA
    score: 0
    mistake: Diagonal attacks are checked only against the queen in the row just above.
  - program: ../../reference/two-queens/wrong/one_diagonal_direction.cpp
    verdict: WA
    score: 0
    mistake: Only the diagonals of one direction are checked.
  - program: ../../reference/two-queens/wrong/blocks_shield_queens.cpp
    verdict: WA
    score: 20
    mistake: A blocked square between two queens is taken to stop their diagonal attack.
