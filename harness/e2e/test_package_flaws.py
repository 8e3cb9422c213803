"""Packages as they are found: with flaws in parts that decide no grade, or without testlib.h."""

import pytest
from other_judges import TWICE, write_all

NEW = "problem_format_version: 2025-09\nname: Twice\nlimits: {time_limit: 1}\n"


def package(gauntlet, settings="name: Twice\n", **files):
    data = {"problem.yaml": settings, "data/secret/1.in": "4\n", "data/secret/1.ans": "8\n"}
    gauntlet.write("twice.py", TWICE)
    return "./" + write_all(gauntlet, "package", {**data, **files})


def judged(gauntlet, problem, **options):
    return gauntlet.run("judge", problem, "twice.py", "--time-limit", 1, **options)


def test_only_a_repeated_key_that_decides_no_grade_is_a_warning(gauntlet):
    name = "data/secret/testdata.yaml"
    problem = package(gauntlet, **{name: "input_validator_flags: a\ninput_validator_flags: b\n"})
    assert "warning" in judged(gauntlet, problem).stderr
    gauntlet.write(f"package/{name}", "output_validator_flags: a\noutput_validator_flags: b\n")
    assert "duplicate key" in judged(gauntlet, problem, expect=2).stderr


def test_a_link_out_of_an_input_validator_stops_only_verify(gauntlet):
    problem = package(gauntlet, **{"input_validators/v/v.c": "int main(){return 42;}"})
    (gauntlet.folder / "package/input_validators/v/1.in").symlink_to(gauntlet.write("secret", "1"))
    assert "leads out of the package" in judged(gauntlet, problem).stderr
    assert (
        "cannot be followed" in gauntlet.run("verify", problem, "--time-limit", 1, expect=1).stdout
    )
    (gauntlet.folder / "package/data/secret/more").symlink_to("../../input_validators/v")
    assert "leads out of the package" in judged(gauntlet, problem, expect=2).stderr


def test_a_template_is_no_second_validator(gauntlet):
    files = {"output_validators/a.ctd.template": "", "output_validators/v.sh": "#!/bin/sh\nexit 43"}
    judged(gauntlet, package(gauntlet, "validation: custom\n", **files), expect=1)


@pytest.mark.parametrize(
    ("files", "said", "unsaid"),
    [
        (
            {"data/secret/testdata.yaml": "grading: custom\ngrader_flags: halve"},
            "custom graders",
            "halve",
        ),
        ({"generators/generators.yaml": "data:"}, "generators/generators.yaml", "1.ans"),
    ],
)
def test_a_refusal_names_its_one_cause(gauntlet, files, said, unsaid):
    problem = package(gauntlet, "type: scoring\n", **files)
    if "generators/generators.yaml" in files:
        (gauntlet.folder / "package/data/secret").rename(gauntlet.folder / "package/data/sample")
    refusal = judged(gauntlet, problem, expect=2).stderr
    assert said in refusal and unsaid not in refusal


def test_an_output_validator_sees_the_submitted_files_but_no_forged_score(gauntlet):
    validator = "#!/bin/sh\n[ -e main.py ] && [ -e words ] && [ ! -e feedback/score.txt ] && exit 42\nexit 43"
    files = {"output_validator/v.sh": validator, "include/default/words": "a"}
    problem = package(gauntlet, NEW, **files)
    write_all(
        gauntlet, "work", {"main.py": TWICE + "# feedback/score.txt", "feedback/score.txt": "1"}
    )
    assert [gauntlet.judge(problem, one)["verdict"] for one in ("work", "twice.py")] == ["AC", "WA"]


@pytest.mark.parametrize(
    ("program", "verdict"),
    [
        ("import sys\nprint(sum(map(int, sys.stdin)))", "AC"),
        ("import sys\nsys.stdin.read()\n1 / 0", "RTE"),
    ],
)
def test_the_end_of_an_interactors_output_reaches_the_submission(gauntlet, program, verdict):
    talker = '#!/bin/sh\nseq 3; exec >&-; read -r sum; [ "$sum" = 6 ] && exit 42; exit 43'
    problem = package(gauntlet, NEW + "type: interactive\n", **{"output_validator/v.sh": talker})
    assert gauntlet.judge(problem, gauntlet.write("sum.py", program))["verdict"] == verdict


@pytest.mark.parametrize("include", ['"testlib.h"', "<testlib.h>"])
def test_one_testlib_header_serves_every_package(gauntlet, include):
    files = {"config.yaml": "checker_type: testlib\nchecker: c.c", "1.in": "4", "1.out": "8"}
    write_all(gauntlet, "hydro", {**files, "c.c": f"#include {include}\nint main(){{return OK;}}"})
    gauntlet.write("twice.py", TWICE)
    assert "GAUNTLET_TESTLIB" in judged(gauntlet, "./hydro", expect=2).stderr
    judged(gauntlet, "./hydro", env={"GAUNTLET_TESTLIB": gauntlet.write("any.h", "#define OK 0")})


def test_an_export_has_flat_validators_and_names_its_readers(gauntlet):
    settings = (
        "format: gauntlet-problem/1\nvalidator: v/check.c\n"
        "groups: [{name: all, points: 1, cases: [{name: a, text: '4', expect: '8'}]}]"
    )
    files = {
        "v/check.c": '#include "../lib/ok.h"\nint main(){return OK;}',
        "lib/ok.h": "#define OK 42",
    }
    write_all(gauntlet, "own", {"gauntlet.yaml": settings, **files})
    told = gauntlet.run("export", "./own", "--format", "icpc", "--out", "out").stdout
    assert "BAPCtools" in told and "problemtools" in told
    names = sorted(path.name for path in (gauntlet.folder / "out/input_validators/check").iterdir())
    assert names == ["lib_ok.h", "v_check.c"]
    gauntlet.run("verify", "./out")


def test_fps_tests_pair_up_by_name_and_then_by_order(gauntlet):
    tests = '<test_input name="a">1</test_input><test_input>2</test_input>'
    tests += '<test_output>4</test_output><test_output name="a">2</test_output>'
    gauntlet.write("twice.py", TWICE)
    judged(gauntlet, gauntlet.write("problem.xml", f"<fps><item>{tests}</item></fps>"))
