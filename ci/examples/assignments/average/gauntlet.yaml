format: gauntlet-problem/1
reference: reference.py
compare: {mode: ending, absolute_tolerance: 0.01}
groups:
  - name: averages
    points: 100
    scoring: sum
    reveal: cases
    cases:
      - {name: whole, text: "2\n4\n", expect: "3"}
      - {name: half, text: "1\n2\n", expect: "1.5", hint: Divide with / and not with //.}
      - {name: negative, text: "-7\n1\n"}
