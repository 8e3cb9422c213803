format: gauntlet-problem/1
name: rooks
title: Rooks
credit: POJ 1321
statements: {en: statement.en.md, zh: statement.zh.md}
limits: {time: 1, memory: 64}
compare: lines
bounds: {max_n: 8, max_sets: 50, max_blank: 16}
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
  - boards n=1..2
  - boards n=1..2 sets=2 order=falling
  - boards n=3
  - boards n=1..3 sets=2
  - boards n=1..5 sets=1..4
  - boards n=4..7 sets=1..2
  - boards n=7..8 family=near-full

# Fixed cases catch every known mistake whatever the seed. Heavy boards have a file each, so that
# plain backtracking passes in every language.
groups:
  - name: sample
    points: 0
    reveal: cases
    cases:
      - {name: two-boards, input: samples/1.in, answer: samples/1.ans}

  - name: tiny
    points: 15
    bounds: {max_n: 3, max_blank: 0}
    cases:
      - {name: one-square, text: "1 1\n#\n-1 -1\n"}
      - {name: full, generate: boards family=full n=3 k=2, fixed: true}
      - {name: no-room, text: "3 3\n###\n#..\n#..\n-1 -1\n"}
      - {name: large-then-small, text: "2 1\n##\n##\n1 1\n#\n-1 -1\n"}
      - {name: mixed, generate: boards n=2..3 sets=20, count: 3}

  - name: shapes
    points: 20
    bounds: {max_n: 6, max_blank: 0}
    cases:
      - {name: full, generate: boards family=full n=3..6 sets=8 order=falling, fixed: true}
      - {name: uniform, generate: boards family=uniform n=4..6 sets=12}
      - {name: planted, generate: boards family=planted n=4..6 sets=12 k=3..6}
      - {name: banded, generate: boards family=banded n=4..6 sets=12}
      - {name: triangular, generate: boards family=triangular n=4..6 sets=12}
      - {name: blocks, generate: boards family=blocks n=4..6 sets=12}
      - {name: cross, generate: boards family=cross n=4..6 sets=8 k=1..3}
      - {name: near-full, generate: boards family=near-full n=4..6 sets=8}

  - name: sequences
    points: 20
    bounds: {max_n: 6, max_blank: 0}
    cases:
      - {name: rising, generate: boards sets=24 order=rising}
      - {name: falling, generate: boards sets=24 order=falling}
      - {name: repeated, generate: boards sets=16 order=repeated n=4..5}
      - {name: falling-dense, generate: boards family=near-full sets=12 order=falling, fixed: true}
      - {name: most-sets, generate: boards sets=50}

  - name: blank-lines
    points: 15
    cases:
      - {name: empty, text: "1 1\n.\n-1 -1\n"}
      - {name: one-column, text: "2 2\n#.\n#.\n-1 -1\n"}
      - {name: one-row, text: "2 1\n##\n..\n-1 -1\n"}
      - {name: middle-row, text: "4 2\n####\n....\n####\n####\n3 2\n###\n...\n###\n-1 -1\n"}
      - {name: largest, generate: boards family=blocked-lines n=8 k=8 rows=0 columns=1, fixed: true}
      - {name: empty-boards, generate: boards family=empty sets=4 n=2..8 order=falling, fixed: true}
      - {name: rows, generate: boards family=blocked-lines n=5..8 sets=8 k=1..3 rows=1..2 columns=0}
      - {name: both, generate: boards family=blocked-lines n=5..8 sets=8 k=1..3 rows=1..2 columns=1..2}
      - {name: sparse, generate: boards family=uniform density=20..40 n=6..8 sets=20 k=1..4}

  - name: large
    points: 30
    bounds: {max_blank: 0}
    cases:
      - {name: full-k8, generate: boards family=full n=8 k=8, fixed: true}
      - {name: few-pieces, generate: boards family=full n=6..8 sets=6 k=2..3 order=falling, fixed: true}
      - {name: full-k4, generate: boards family=full n=8 k=4, fixed: true}
      - {name: full-k6, generate: boards family=full n=8 k=6, fixed: true}
      - {name: derangements, generate: boards family=off-diagonal width=1 n=8 k=8, fixed: true}
      - {name: menage, generate: boards family=off-diagonal width=2 n=8 k=8, fixed: true}
      - {name: near-full-k5, generate: boards family=near-full n=8 k=5 holes=6}
      - {name: near-full-k7, generate: boards family=near-full n=8 k=7 holes=8}
      - {name: planted, generate: boards family=planted n=7..8 sets=10 density=10..40}
      - {name: uniform, generate: boards family=uniform n=7..8 sets=6 density=40..60 k=1..6}

solutions:
  - {program: ../../reference/rooks/right/backtracking.cpp, verdict: AC}
  - {program: ../../reference/rooks/right/Backtracking.java, verdict: AC}
  - {program: ../../reference/rooks/right/backtracking.py, verdict: AC}
  - {program: ../../reference/rooks/slow/every_subset.cpp, verdict: TLE, score: 55}
  - program: ../../reference/rooks/wrong/restarts_below_start_row.cpp
    verdict: WA
    score: 0
    mistake: After placing a piece, the search goes on from the row after the one it started in, not the row after the piece.
  - program: ../../reference/rooks/wrong/restarts_with_rows_marked.cpp
    verdict: WA
    score: 0
    mistake: Rows are marked, but the search goes on from the row after the one it started in, so it counts some placements in several orders.
  - program: ../../reference/rooks/wrong/reads_stale_row.cpp
    verdict: WA
    score: 0
    mistake: The search goes one row past the board and finds squares left over from an earlier, larger board.
  - program: ../../reference/rooks/wrong/marks_rows.cpp
    verdict: WA
    score: 0
    mistake: Rows are marked instead of columns, so two pieces may share a column.
  - program: ../../reference/rooks/wrong/never_skips_a_row.cpp
    verdict: WA
    score: 0
    mistake: No row is ever left empty, so the pieces always stand in the first k rows.
  - program: ../../reference/rooks/wrong/ignores_k.cpp
    verdict: WA
    score: 0
    mistake: A piece is put in every row, as if k were always n.
  - program: ../../reference/rooks/wrong/reads_newlines_as_squares.cpp
    verdict: WA
    score: 0
    mistake: The board is read one character at a time, and the newlines are taken for squares.
  - program: ../../reference/rooks/wrong/swaps_symbols.cpp
    verdict: WA
    score: 0
    mistake: "Pieces are put on the `.` squares instead of the `#` squares."
  - program: ../../reference/rooks/wrong/stops_at_first_completion.cpp
    verdict: WA
    score: 0
    mistake: Once the last piece has found a square, the other squares for it are not tried.
  - program: ../../reference/rooks/wrong/finds_only_one_way.cpp
    verdict: WA
    score: 0
    mistake: The whole search ends at the first placement, so the count is never above 1.
  - program: ../../reference/rooks/wrong/counts_one_piece_early.cpp
    verdict: WA
    score: 0
    mistake: A placement is counted when it has only k - 1 pieces.
  - program: ../../reference/rooks/wrong/keeps_marks.cpp
    verdict: WA
    score: 0
    mistake: A column stays marked after its piece is taken back.
  - program: ../../reference/rooks/wrong/keeps_count.cpp
    verdict: WA
    score: 0
    mistake: The count is not reset between data sets.
  - program: ../../reference/rooks/wrong/one_data_set.cpp
    verdict: WA
    score: 0
    mistake: Only the first data set is read.
  - program: ../../reference/rooks/wrong/misses_last_row.cpp
    verdict: WA
    score: 0
    mistake: The end of the board is tested before the number of pieces, so placements that use the last row are lost.
  - program: ../../reference/rooks/wrong/counts_orders.cpp
    verdict: WA
    score: 0
    mistake: The pieces are treated as different, so each placement counts k! times.
  - program: ../../reference/rooks/wrong/sixteen_bit_count.cpp
    verdict: WA
    score: 70
    mistake: The count is kept in 16 bits, and large counts do not fit.
  - program: ../../reference/rooks/wrong/gives_up_at_blank_row.cpp
    verdict: WA
    score: 85
    mistake: "The search gives up at a row without any `#` instead of skipping it."
  - program: ../../reference/rooks/wrong/answers_the_terminator.cpp
    verdict: WA
    score: 0
    mistake: The closing `-1 -1` is treated as a data set and gets an answer.
  - program: ../../reference/rooks/wrong/crashes_at_eight.cpp
    verdict: RTE
    score: 55
    mistake: Columns are counted from 1 but their array has only 8 places, so column 8 is outside it.
