format: gauntlet-problem/1
name: maze
title: The way out
statements: {en: statement.en.md, zh: statement.zh.md}
limits: {time: 1, memory: 256}
bounds: {max_side: 500}
input: |
  h: 1..max_side, w: 1..max_side
  grid[h][w]: squares ".#SE" with 1 "S" with 1 "E" path "S" to "E" avoiding "#"

reference: ../../reference/maze/reference.cpp
brute_force: ../../reference/maze/brute_force.py
checker: ../../reference/maze/checker.cpp

groups:
  - name: sample
    points: 0
    reveal: cases
    cases:
      - {name: two-ways, input: samples/1.in, answer: samples/1.ans}
  - name: small
    points: 30
    bounds: {max_side: 8}
    cases:
      - {name: one-step, text: "1 2\nES\n"}
      - {name: corners, text: "3 4\nS...\n....\n...E\n"}
      - {name: detour, text: "4 6\n......\n.####.\n.E#S#.\n###...\n"}
      - {name: open, generate: input h=5 w=8 grid=empty, fixed: true, count: 2}
      - {name: any, generate: input sizes=5..8, count: 6}
  - name: medium
    points: 30
    bounds: {max_side: 40}
    cases:
      - {name: column, generate: input h=max w=1, fixed: true}
      - {name: rubble, generate: input h=25 w=max grid=uniform grid.density=25, fixed: true, count: 3}
      - {name: corridors, generate: input sizes=20..40 grid=maze, count: 3}
  - name: large
    points: 40
    brute_force: false
    cases:
      - {name: longest, generate: input sizes=max grid=snake, fixed: true}
      - {name: open, generate: input sizes=max grid=empty, fixed: true}
      - {name: rubble, generate: input h=200 w=max grid=uniform grid.density=30, fixed: true, count: 2}
      - {name: corridors, generate: input sizes=400..500 grid=maze, count: 2}

solutions:
  - {program: ../../reference/maze/right/breadth_first.py, verdict: AC}
  - program: ../../reference/maze/wrong/uses_a_stack.py
    verdict: WA
    score: 0
    mistake: The search takes the newest square first, so the path that it finds need not be a shortest one.
  - program: ../../reference/maze/wrong/only_right_and_down.py
    verdict: WA
    score: 0
    mistake: The search steps only right and down, but a path may also need steps left and up.
  - program: ../../reference/maze/wrong/prints_backwards.py
    verdict: WA
    score: 0
    mistake: The steps are printed from the last to the first.
  - program: ../../reference/maze/wrong/takes_it_for_a_square.py
    verdict: WA
    score: 0
    mistake: Columns are compared with the height, so a wide maze is searched only in part.
  - program: ../../reference/maze/wrong/wraps_around.py
    verdict: WA
    score: 0
    mistake: An index below 0 is not refused, so the path leaves the maze on one side and enters it on the other.
