format: gauntlet-problem/1
submit: reverse.c
reference: reference.c
starter: starter/
groups:
  - name: words
    points: 60
    reveal: cases
    cases:
      - {name: three, args: [red, green, blue], expect: "der\nneerg\neulb"}
      - {name: one, args: [a], expect: a}
  - {name: leaks, points: 20, memcheck: words}
  - {name: rules, points: 10, require_pass: words, forbid: [string.h], require: [recursion]}
  - name: lint
    points: 10
    require_pass: words
    command: cppcheck --quiet --error-exitcode=1 {sources}
