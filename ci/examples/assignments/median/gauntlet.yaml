format: gauntlet-problem/1
submit: median.c
provide: [driver.c, median.h]
starter: starter/
build: {c: {flags: -std=c99 -Wall -Werror}}
reference: reference.c
groups:
  - name: sample
    points: 20
    reveal: cases
    cases: [{name: sorted, text: "1 2 3\n"}]
  - name: orders
    points: 80
    scoring: sum
    cases:
      - {name: first, text: "5 9 1\n"}
      - {name: last, text: "9 1 4\n"}
solutions:
  - {program: wrong/middle_argument.c, verdict: WA, score: 20}
