# A small working problem to turn into your own. Run `gauntlet verify` on it after each change.
format: gauntlet-problem/1
title: Best run
statements: {en: statement.md}
limits: {time: 1, memory: 256}       # CPU seconds and MiB
bounds: {max_n: 100000, max_value: 1000000000}  # passed to the generator and the validator

# Programs may be in any language that `gauntlet doctor` lists.
reference: reference.cpp             # writes the answers
brute_force: brute_force.cpp         # checks the reference
validator: validator.cpp             # checks every input
generators: {numbers: generator.cpp}

stress:                              # where to search for failing inputs, smallest first
  - numbers n=1..3 values=-3..3
  - numbers n=1..10 values=-10..10
  - numbers n=1..100

groups:                              # a group earns its points if all of its cases pass
  - name: sample
    points: 0
    reveal: cases
    cases:
      - {name: example, text: "5\n2 -3 4 -1 2\n"}

  - name: small
    points: 40
    bounds: {max_n: 100, max_value: 1000}
    cases:
      - {name: one-number, text: "1\n7\n"}
      - {name: negative, generate: numbers values=-1000..-1}
      - {name: random, generate: numbers n=10..100, count: 5}

  - name: large
    points: 60
    brute_force: false
    cases:
      - {name: negative, generate: numbers values=-1000000000..-1}
      - {name: positive, generate: numbers values=1..1000000000}
      - {name: random, generate: numbers, count: 2}

solutions:                           # what each must get; list the mistakes that you expect
  - program: wrong/empty_run.cpp
    verdict: WA
    score: 0
    mistake: The run may not be empty, so the answer can be negative.
