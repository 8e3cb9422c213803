format: gauntlet-problem/1
submit: Account.java
reference: Account.java
starter: starter/
groups:
  - name: tests
    points: 100
    scoring: sum
    reveal: cases
    tests: AccountTest.java
    cases:
      - {name: refusesOverdraft, weight: 2}
solutions:
  - {program: wrong/misspelt.java, verdict: WA, score: 25}
