"""Each message on the troubleshooting page is one that Gauntlet prints."""

import re
import subprocess

import pytest

from support import ROOT

MISTAKES = r"""
gauntlet new example first-class . ; gauntlet new example first-class .
echo 'print(sum(map(int, input().split())))' >sum.py
mkdir empty half; echo 1 >half/1.in; cp -r sum checked; touch checked/checker.cpp
for problem in summ empty half checked; do gauntlet judge $problem sum.py; done
gauntlet judge sum sum.py --report worksheet.csv
gauntlet stress sum sum.py
mkdir python maven; echo 'check50: true' >python/.cs50.yml
echo 'check50: {checks: {a: [{run: mvn test, exit: 0}]}}' >maven/.cs50.yml
cp -r sum hydro; echo '#include "testlib.h"' >hydro/c.c
echo '{checker_type: testlib, checker: c.c}' >hydro/config.yaml
for problem in python maven hydro; do gauntlet judge $problem sum.py; done

grade() { gauntlet grade "$@" --no-explain --out graded; rm -rf graded; }
grade download.zip
grade empty --problem sum
echo a,b >titles.csv; grade download.zip --problem sum --roster titles.csv
assign() {
  printf '%s\n' 'format: gauntlet-assignment/1' 'problems: [./sum]' "${@:2}" >a.yaml
  grade $1 --assignment a.yaml
}
assign download.zip 'title: Lab 1: sums'
assign download.zip 'dedline: 2026-03-04'
assign download.zip 'deadline: 2026-03-04'
assign download.zip 'time_zone: UTC' 'deadline: 3/4/2026'
assign download.zip 'roster: worksheet.csv' 'overrides: [{student: "0499", score: 1, reason: x}]'
assign download.zip 'time_zone: UTC' 'deadline: 2026-03-04' 'marks: {items: {style: 20}}'
printf 'id,style\n0411,25\n' >marks.csv
assign download.zip 'roster: worksheet.csv' 'marks: {items: {style: 20}}'

mkdir -p class/{1,2,3,5,stranger} emailed; printf 'id\n1\n2\n3\n4\n5\n' >roster.csv
for copy in 1/a.py 5/sum.py stranger/sum.py; do cp sum.py class/$copy; done
sed 's/$/ # again/' sum.py | tee class/1/b.py >emailed/5_sum.py
echo %PDF-1.4 >class/2/sum.pdf; echo damaged >class/3/lab.zip
assign 'class emailed' 'roster: roster.csv'

judge() { printf '%b\n' "$2" >$1; gauntlet judge sum $1 --case 1; }
judge prompt.py 'print("Enter two numbers:", 3)'
judge lines.py 'int(input())'
judge file.py 'open("input.txt").read()'
judge fork.c '#include <stdio.h>\n#include <unistd.h>\nint main() { fork(); perror("fork"); }'
judge sum.rb 'puts 3'
echo '{format: gauntlet-languages/1, languages: {python: {tool: no-such-python}}}' >table.yaml
GAUNTLET_LANGUAGES=table.yaml gauntlet judge sum sum.py
GAUNTLET_CACHE_DIR=sum.py/cache gauntlet judge sum sum.py
ulimit -n 256; gauntlet judge sum sum.py
"""
# Only some users and machines get this one.
NOT_PROVOKED = {"cannot isolate programs on this machine"}


@pytest.mark.unsanitized
def test_each_quoted_message_is_printed(gauntlet):
    page = (ROOT / "docs/troubleshooting.md").read_text()
    quoted = set(re.findall(r"^\| `(.*?)` \|", page, re.M))
    done = subprocess.run(
        ["bash", "-c", MISTAKES],
        cwd=gauntlet.folder,
        env=gauntlet.environment(),
        capture_output=True,
        text=True,
        check=False,
    )
    printed = done.stdout + done.stderr
    assert {message for message in quoted if message not in printed} == NOT_PROVOKED, printed
