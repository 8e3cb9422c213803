format: gauntlet-problem/1
submit: words.py
reference: words.py
starter: starter/
groups:
  - name: tests
    points: 100
    scoring: sum
    reveal: cases
    tests: test_words.py
    cases:
      - {name: test_most_common, weight: 2, hint: Think of ties.}
solutions:
  - {program: wrong/keeps_capitals.py, verdict: WA, score: 80}
