# A small working problem to turn into your own. Run `gauntlet verify` on it after each change.
format: gauntlet-problem/1
title: Best run
statements: {en: statement.md}
limits: {time: 1, memory: 256}       # CPU seconds and MiB
bounds: {max_n: 100000, max_value: 1000000000}

# What an input looks like. This checks every input, and it is the generator named `input`.
input: |
  n: 1..max_n
  values[n]: -max_value..max_value

reference: reference.EXTENSION  # writes the answers
brute_force: brute_force.EXTENSION  # checks the reference

stress:                              # where to search for failing inputs, smallest first
  - input n=1..3 values=-3..3
  - input n=1..10 values=-10..10
  - input n=1..100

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
      - {name: negative, generate: input n=max values=-1000..-1}
      - {name: random, generate: input n=10..100 values=random, count: 5}

  - name: large
    points: 60
    brute_force: false
    cases:
      - {name: negative, generate: input n=max values=-1000000000..-1}
      - {name: positive, generate: input n=max values=1..1000000000 values=random}
      - {name: random, generate: input n=max values=random, count: 2}

solutions:                           # what each must get; list the mistakes that you expect
  - program: wrong/empty_run.EXTENSION
    verdict: WA
    score: 0
    mistake: The run may not be empty, so the answer can be negative.
