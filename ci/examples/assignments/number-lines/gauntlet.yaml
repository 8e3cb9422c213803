format: gauntlet-problem/1
submit: number.c
reference: reference.c
groups:
  - name: errors
    points: 40
    scoring: sum
    reveal: cases
    exit: 1
    cases:
      - {name: usage, args: [], stderr: {contains: usage}, hint: Check argc first.}
      - {name: missing, args: none.txt out.txt, stderr: {matches: 'cannot (open|read)'}}
  - name: files
    points: 60
    scoring: sum
    files: {poem.txt: {text: "roses\nviolets\n"}}
    cases:
      - {name: short, args: poem.txt out.txt, writes: {out.txt: {text: "1 roses\n2 violets\n"}}}
      - {name: long, run: "seq 500 >in.txt; {program} in.txt out.txt", writes: [out.txt]}
