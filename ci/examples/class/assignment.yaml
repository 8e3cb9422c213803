# An example. The course and its students are made up.
format: gauntlet-assignment/1
title: "Lab 3: Backtracking"
problems:
  - {problem: rooks, files: ["棋盘*"]}
  - {problem: two-queens, files: ["2n*"]}
  - all-queens
languages: [c, cpp, java, python]
roster: canvas-gradebook.csv

time_zone: America/New_York
deadline: 2026-03-04 23:59
late: {percent_per_day: 10, max_percent: 50}
times: times.csv

marks: {file: marks.csv, items: {style: 20}}
adjustments:
  - {student: "0260104", points: -5, reason: No name in the files.}
extensions:
  "0260107": 2026-03-06

overrides:
  - student: "0260108"
    problem: two-queens
    score: 80
    reason: Right but for one semicolon.
