"""Sources that are not UTF-8: a declared encoding applies, and a guess settles no failure."""

import pytest
import yaml
from classroom import Classroom

from support import SUM_C, needs

pytestmark = pytest.mark.unsanitized

PARITY = [("4\n", "짝수\n"), ("7\n", "홀수\n")]
PARITY_C = (
    '#include <stdio.h>\nint main() { int n; scanf("%d", &n); puts(n % 2 ? "홀수" : "짝수"); }'
)
PARITY_PYTHON = 'print("홀수" if int(input()) % 2 else "짝수")'
PARITY_SCRIPT = "#!/bin/sh\nread n\n[ $n = 7 ] && echo 홀수 || echo 짝수\n"
WRONG_C = SUM_C.replace("a+b", "a-b")
PYTHON = needs("python3")


def is_in_doubt(result):
    flags = [flag for flag in result.get("flags", []) if "'encodings'" in flag["text"]]
    assert all(flag["unsettles"] and flag["for_class"] for flag in flags) and len(flags) < 2
    return bool(flags)


@pytest.mark.parametrize(
    ("name", "source"),
    [("a.c", PARITY_C), pytest.param("a.py", PARITY_PYTHON, marks=PYTHON), ("a", PARITY_SCRIPT)],
    ids=["c", "python", "script"],
)
def test_a_guess_leaves_a_doubt_that_a_declaration_ends(gauntlet, name, source):
    problem = gauntlet.plain_problem(PARITY)
    gauntlet.write(name, source.encode("cp949"))
    guessed = gauntlet.judge(problem, name)
    assert (guessed["verdict"], is_in_doubt(guessed)) == ("WA", True)
    assert "encoding" in " ".join(guessed["notes"])
    declared = gauntlet.judge(problem, name, "--encoding", "ASCII", "--encoding", "CP949")
    assert (declared["verdict"], declared["notes"]) == ("AC", ["the source was read as CP949"])
    first_wins = gauntlet.judge(problem, name, "--encoding", "GBK", "--encoding", "CP949")
    assert (first_wins["verdict"], is_in_doubt(first_wins)) == ("WA", False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_mark_or_valid_utf_8_wins_over_a_declaration(gauntlet, encoding):
    source = gauntlet.write("a.c", PARITY_C.encode(encoding))
    result = gauntlet.judge(gauntlet.plain_problem(PARITY), source, "--encoding", "LATIN1")
    assert result["verdict"] == "AC"


def test_a_backslash_of_shift_jis_stays_one(gauntlet):
    source = '#include <stdio.h>\nint main() { printf("表\\n%d", ~0); }'.encode("shift_jis")
    problem = gauntlet.plain_problem([("", "表\n-1\n")])
    result = gauntlet.judge(problem, gauntlet.write("a.c", source), "--encoding", "Shift_JIS")
    assert result["verdict"] == "AC"


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.c", SUM_C.replace("int main", "// ﾞｳｿ. 足し算の機能\nint main")),
        pytest.param("a.py", "# ﾞｳｿ. 足し算\nprint(sum(map(int, input().split())))", marks=PYTHON),
    ],
    ids=["c", "python"],
)
def test_a_comment_in_an_unknown_encoding_changes_nothing(gauntlet, name, source):
    gauntlet.write(f"work/{name}", source.encode("cp932"))
    assert gauntlet.judge(gauntlet.sum_problem(), "work")["verdict"] == "AC"


@pytest.mark.parametrize(
    ("source", "verdict", "in_doubt"),
    [
        pytest.param("// 합계\n" + WRONG_C, "WA", False, id="comment"),
        pytest.param(SUM_C + " oops // 합계", "CE", False, id="comment-beside-an-error"),
        pytest.param(SUM_C.replace("scanf", 'puts("입력");scanf'), "WA", False, id="prompt"),
        pytest.param(SUM_C + '\nchar* s = "합";\noops', "CE", False, id="error-elsewhere"),
        pytest.param(SUM_C + "\nchar 합 = 계;", "CE", True, id="error-on-its-line"),
        pytest.param(SUM_C.replace("a+b", 'a+sizeof("합")'), "WA", True, id="measured-text"),
    ],
)
def test_only_a_failure_that_the_guess_could_cause_is_in_doubt(gauntlet, source, verdict, in_doubt):
    result = gauntlet.judge(gauntlet.sum_problem(), gauntlet.write("a.c", source.encode("cp949")))
    assert (result["verdict"], is_in_doubt(result)) == (verdict, in_doubt)


@pytest.mark.parametrize(
    ("keys", "options"),
    [
        ({"encodings": ["CP949"], "strict": True}, []),
        ({"encodings": ["GBK"]}, ["--encoding", "CP949"]),
    ],
    ids=["key", "option"],
)
def test_grade_and_ci_obey_the_declaration(gauntlet, keys, options):
    room = Classroom(gauntlet)
    gauntlet.plain_problem(PARITY, "parity")
    room.assign(["parity"], **keys)
    room.hand_in({"ann/parity.c": PARITY_C.encode("cp949")})
    room.grade(*options)
    assert room.column() == {"ann": "100"}
    done = gauntlet.run(
        "ci", "class/ann", "--assignment", "assignment.yaml", "--report", "ci.yaml", *options
    )
    report = yaml.safe_load((gauntlet.folder / "ci.yaml").read_bytes())
    assert report["results"][0]["verdict"] == "AC", done.stdout


def test_a_class_gets_one_notice_for_all_its_guesses(gauntlet):
    room = Classroom(gauntlet)
    gauntlet.plain_problem(PARITY, "parity")
    room.assign(["parity"])
    sources = {"ann": PARITY_C, "bob": PARITY_C + "\n", "cat": "// 합계\n" + WRONG_C}
    room.hand_in({f"{who}/parity.c": text.encode("cp949") for who, text in sources.items()})
    room.grade(expect=None)
    whole = room.report()["class"]
    unsettled = [bool(room.student(who).get("unsettled")) for who in sources]
    assert unsettled == [True, True, False], room.report()
    assert sum("'encodings'" in notice["text"] for notice in whole["notices"]) == 1
