"""ICPC packages, written for these tests, through the real command."""

import zipfile

import pytest

from support import SUM_C, cases_of, needs

NEW = "problem_format_version: 2025-09\nname: Sum\n"
TIMED = NEW + "limits: {time_limit: 1}\n"
SUM_CASES = {
    "data/sample/1.in": "1 2\n",
    "data/sample/1.ans": "3\n",
    "data/secret/1.in": "20 22\n",
    "data/secret/1.ans": "42\n",
}
# Right only where the first number is below 10.
SMALL_SH = '#!/bin/sh\nread a b\n[ "$a" -lt 10 ] && echo $((a + b)) || echo 0\n'
ECHO_SH = "#!/bin/sh\ncat\n"


def package(gauntlet, files, name="sum"):
    for path, content in files.items():
        gauntlet.write(f"{name}/{path}", content)
    return name


def groups(settings_name, **described):
    """Groups below data/secret from NAME=(settings, first numbers of its cases)."""
    files = {}
    for name, (settings, numbers) in described.items():
        files[f"data/secret/{name}/{settings_name}"] = settings
        for index, number in enumerate(numbers):
            files[f"data/secret/{name}/{index}.in"] = f"{number} 1\n"
            files[f"data/secret/{name}/{index}.ans"] = f"{number + 1}\n"
    return files


def scores(result):
    return result["score"], result["max_score"]


@pytest.mark.parametrize("archive, wrapper", [("sum.zip", ""), ("sum.kpp", "sum/")])
def test_an_archive_is_judged_like_its_folder(gauntlet, archive, wrapper):
    with zipfile.ZipFile(gauntlet.folder / archive, "w") as zipped:
        for path, content in {"problem.yaml": TIMED, **SUM_CASES}.items():
            zipped.writestr(wrapper + path, content)
    result = gauntlet.judge(archive, gauntlet.write("sum.c", SUM_C))
    assert (result["problem"], result["verdict"], result["score"]) == ("sum", "AC", 100)
    assert scores(gauntlet.judge(archive, gauntlet.write("small.sh", SMALL_SH))) == (0, 100)


def test_a_fault_in_an_archive_names_the_archive(gauntlet):
    with zipfile.ZipFile(gauntlet.folder / "sum.zip", "w") as zipped:
        zipped.writestr("problem.yaml", "limit: {}\n")
    done = gauntlet.run("judge", "sum.zip", gauntlet.write("e.sh", ECHO_SH), expect=2)
    assert "sum.zip/problem.yaml:1:1: unknown key 'limit'" in done.stderr


def test_each_case_has_its_own_flags_and_a_change_of_them_is_noticed(gauntlet):
    files = {"problem.yaml": TIMED, "data/secret/test_group.yaml": "output_validator_args: []\n"}
    for name, given, answer in [("a", "YES\n1", "yes 1"), ("b", "0.51", "0.5")]:
        files |= {f"data/secret/{name}.in": given, f"data/secret/{name}.ans": answer}
    problem = package(gauntlet, files)
    echo = gauntlet.write("echo.sh", ECHO_SH)
    assert [case["verdict"] for case in cases_of(gauntlet.judge(problem, echo))] == ["AC", "WA"]
    gauntlet.write("sum/data/secret/b.yaml", "output_validator_args: [float_tolerance, '0.1']\n")
    assert gauntlet.judge(problem, echo)["verdict"] == "AC"


def test_scoring_of_2025(gauntlet):
    files = groups(
        "test_group.yaml",
        a=("max_score: 10", [1, 2]),
        b=("max_score: 20", [1, 50]),
        c=("{max_score: 30, score_aggregation: sum}", [1, 50, 2]),
        d=("{max_score: 40, require_pass: secret/b}", [1]),
    )
    problem = package(gauntlet, {"problem.yaml": TIMED + "type: scoring\n", **files})
    small = gauntlet.write("small.sh", SMALL_SH)
    assert [group["score"] for group in gauntlet.judge(problem, small)["groups"]] == [10, 0, 20, 0]
    gauntlet.write("sum/data/secret/test_group.yaml", "score_aggregation: min\n")
    assert scores(gauntlet.judge(problem, small)) == (0, 10)


@pytest.mark.parametrize(
    "secret, expected",
    [
        ("{on_reject: continue, grader_flags: accept_if_any_accepted}", (34, 69)),
        ("{on_reject: continue, grader_flags: always_accept max}", (30, 33)),
        ("{on_reject: break, grader_flags: always_accept}", (30, 69)),
        ("{on_reject: continue}", (0, 69)),
    ],
)
def test_scoring_of_the_legacy_version(gauntlet, secret, expected):
    files = groups(
        "testdata.yaml",
        a=("{accept_score: 30, grader_flags: min}", [1, 2]),
        b=("{accept_score: 33, grader_flags: min}", [1, 50]),
        c=("{accept_score: 2, grader_flags: always_accept, on_reject: continue}", [1, 50, 2]),
    )
    files |= {"problem.yaml": "type: scoring\n", "data/secret/testdata.yaml": secret}
    result = gauntlet.judge(package(gauntlet, files), gauntlet.write("small.sh", SMALL_SH))
    assert scores(result) == expected


@pytest.mark.parametrize(
    "script, verdict, score",
    [
        ("echo 12.5 > $3score.txt; exit 42", "AC", 12.5),
        ("echo 0.25 > $3score_multiplier.txt; exit 42", "AC", 25),
        ("echo 101 > $3score.txt; exit 42", "JE", None),
        ("echo 1 > $3score.txt; exit 43", "JE", None),
        ("exit 0", "JE", None),
    ],
)
def test_scores_from_a_validator_with_only_a_run_script(gauntlet, script, verdict, score):
    files = {"problem.yaml": TIMED + "type: scoring\n", "output_validator/run": script + "\n"}
    files |= {"data/secret/1.in": "", "data/secret/1.ans": ""}
    echo = gauntlet.write("echo.sh", ECHO_SH)
    result = gauntlet.judge(package(gauntlet, files), echo, expect=None)
    assert (result["verdict"], result["score"]) == (verdict, score)


def test_a_build_script_runs_contained_with_constants_filled_in(gauntlet):
    secret = gauntlet.write("sum/data/secret/notes.txt", "secret")
    validator = r"""#include <stdio.h>
    int main(int argc, char** argv) {
      int got = 0;
      scanf("%d", &got);
      fputs("for the team", fopen("feedback/teammessage.txt", "w"));
      fputs(argv[argc - 1], fopen("feedback/judgemessage.txt", "w"));
      return got == {{wanted}} ? 42 : 43;
    }"""
    files = {
        "problem.yaml": TIMED + "constants: {wanted: 3}\n",
        "output_validator/build": f"#!/bin/sh\ncat {secret} && exit 1\ncc -o run check.c\n",
        "output_validator/check.c": validator,
        "data/secret/test_group.yaml": "output_validator_args: ['was not {{wanted}}']\n",
    }
    result = gauntlet.judge(package(gauntlet, files | SUM_CASES), gauntlet.write("sum.c", SUM_C))
    sample, hidden = cases_of(result)
    assert (sample["verdict"], hidden["verdict"]) == ("AC", "WA")
    assert (hidden["message"], hidden["judge_message"]) == ("for the team", "was not 3")


def test_arguments_files_and_included_code(gauntlet):
    driver = r"""#include <stdio.h>
    #include <stdlib.h>
    int add(int, int);
    int main(int argc, char** argv) {
      int a, b;
      fscanf(fopen("own.txt", "r"), "%d", &a);
      fscanf(fopen("shared.txt", "r"), "%d", &b);
      printf("%d\n", add(add(a, b), atoi(argv[1])));
    }"""
    files = {
        "problem.yaml": NEW + "limits: {time_limit: 1, code: 1}\nlanguages: [c, cobol]\n",
        "include/c/main.c": driver,
        "include/c/shared.txt": "20",
        "data/secret/1.in": "",
        "data/secret/1.ans": "123\n",
        "data/secret/1.yaml": "args: ['3']\n",
        "data/secret/1.files/own.txt": "100",
    }
    problem = package(gauntlet, files)
    add = "int add(int a, int b) { return a + b; }"
    assert gauntlet.judge(problem, gauntlet.write("add.c", add))["verdict"] == "AC"
    assert "1 KiB" in gauntlet.judge(problem, gauntlet.write("long.c", add + " " * 1024))["message"]
    assert gauntlet.judge(problem, gauntlet.write("echo.sh", ECHO_SH))["verdict"] == "CE"
    gauntlet.write("sum/data/secret/1.files/own.txt", "200")
    assert gauntlet.judge(problem, "add.c")["verdict"] == "WA"


@needs("python3")
def test_the_time_limit_is_derived_and_the_same_for_every_language(gauntlet):
    # It spins by its own CPU clock, so the machine's speed does not matter.
    slow = SUM_C.replace("long a,b;", "long a,b;while(clock()<CLOCKS_PER_SEC/5);")
    files = {
        "problem.yaml": NEW + "limits: {time_resolution: 0.3}\n",
        "submissions/accepted/slow.c": "#include <time.h>\n" + slow,
        "submissions/accepted/sum.cob": "",
    }
    problem = package(gauntlet, files | SUM_CASES)
    python = gauntlet.write("sum.py", "print(sum(map(int, input().split())))")
    result = gauntlet.judge(problem, python, "--group", "sample")
    assert result["time_limit_seconds"] == 0.6
    assert "1 more cannot be built here" in result["notes"][-1]
    assert gauntlet.judge(problem, python, "--time-limit", 2)["time_limit_seconds"] == 2


VERIFIED = {
    "problem.yaml": TIMED,
    "input_validators/small/run": 'read a b\n[ "$a" -le "$1" ] && exit 42\nexit 43\n',
    "input_validators/grammar.ctd": "INT(0, 99) SPACE INT(0, 99) NEWLINE\n",
    "data/test_group.yaml": "input_validator_args: ['50']\n",
    "data/invalid_input/large.in": "51 1\n",
    "data/invalid_output/1.in": "1 1\n",
    "data/invalid_output/1.ans": "2\n",
    "data/invalid_output/1.out": "3\n",
    "submissions/accepted/sum.c": SUM_C,
    "submissions/accepted/sum.cob": "",
    "submissions/wrong_answer/small.sh": SMALL_SH,
    "submissions/submissions.yaml": "'*/{small,tiny}.*':\n  sample: {permitted: [AC]}\n",
    **SUM_CASES,
}


def test_verify_passes_a_sound_package_and_names_what_it_skips(gauntlet):
    shown = gauntlet.run("verify", package(gauntlet, VERIFIED)).stdout
    assert "grammar.ctd: skipped" in shown
    assert "accepted/sum.cob: skipped" in shown


@pytest.mark.parametrize(
    "path, content, complaint",
    [
        ("data/secret/1.in", "51 -9\n", "1.in: is rejected"),
        ("data/invalid_input/large.in", "5 1\n", "every validator accepts it"),
        ("data/invalid_output/1.out", " 2 ", "should be rejected but gets AC"),
        ("submissions/accepted/small.sh", SMALL_SH, "may only get AC, but gets WA on secret/1"),
        ("submissions/run_time_error/sum.c", SUM_C, "should get RTE on some case"),
        ("submissions/submissions.yaml", "wrong_answer/*: {sample: {required: [WA]}}", "of sample"),
        ("submissions/submissions.yaml", "accepted: {score: [1, 2]}", "should score 1 to 2"),
        ("submissions/submissions.yaml", "wrong_answer: {message: oops}", "should be told 'oops'"),
    ],
)
def test_verify_finds_defects(gauntlet, path, content, complaint):
    files = {name: text for name, text in VERIFIED.items() if not name.endswith(".ctd")}
    problem = package(gauntlet, files | {path: content})
    assert complaint in gauntlet.run("verify", problem, expect=1).stdout


def test_inputs_saved_on_windows_reach_the_program_as_clean_text(gauntlet):
    padding = "\r\n" * 40000
    saved = ["\ufeff1 2\r\n", "1 2\r\n".encode("utf-16"), "\ufeff1 2\r\n" + padding]
    answers = ["\ufeff3\r\n", "3\r\n".encode("utf-16"), "3"]
    problem = gauntlet.plain_problem(zip(saved, answers, strict=True))
    assert gauntlet.judge(problem, gauntlet.write("small.sh", SMALL_SH))["score"] == 100


def test_hydro_with_named_files_its_own_limits_and_a_hustoj_checker(gauntlet):
    config = """{filename: sum, checker_type: hustoj, checker: check.sh, subtasks: [
      {score: 30, cases: [{input: 1.in, output: 1.ans}]},
      {score: 70, time: 100ms, cases: [{input: 2.in, output: 2.ans}]}]}"""
    problem = gauntlet.sum_problem()
    gauntlet.write("sum/config.yaml", config)
    gauntlet.write("sum/check.sh", '#!/bin/sh\ncmp -s "$2" "$3"\n')
    start = 'freopen("sum.in","r",stdin);freopen("sum.out","w",stdout);'
    start += "while(clock()<CLOCKS_PER_SEC/4);"
    slow = "#include <time.h>\n" + SUM_C.replace("long a,b;", "long a,b;" + start)
    result = gauntlet.judge(problem, gauntlet.write("slow.c", slow))
    assert (result["verdict"], result["score"]) == ("TLE", 30)
    assert gauntlet.judge(problem, "slow.c", "--time-limit", 1)["score"] == 100
    assert (
        "write sum.out"
        in cases_of(gauntlet.judge(problem, gauntlet.write("e.sh", ECHO_SH)))[0]["message"]
    )


@pytest.mark.parametrize("padding", [0, 70000])
def test_a_ctrl_z_at_the_end_of_a_case_fails_nobody(gauntlet, padding):
    text = "x" * padding + "y\r\n\x1a"
    problem = gauntlet.plain_problem([(text, "x" * padding + "y\n"), ("z\n", "z\r\n\x1a")])
    copy = "#include <stdio.h>\nint main() { for (int c; (c = getchar()) != EOF;) putchar(c); }"
    assert gauntlet.judge(problem, gauntlet.write("copy.c", copy))["verdict"] == "AC"


SCORED = "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 1}\n"


@pytest.mark.parametrize(
    "name, content, said",
    [
        ("data/secret/test_group.yml", "max_score: 5", "is not read under this name"),
        ("data/secret/TestData.yaml", "max_score: 5", "is not read under this name"),
        ("data/secret/test_group.yaml.txt", "max_score: 5", "is not read under this name"),
        ("data/secret/1.yml", "args: [x]", "is not read under this name"),
        ("data/secret/01.yaml", "args: [x]", "is not read under this name"),
        ("data/test_group.yaml", "max_score: 5", "does not count above 'secret'"),
    ],
)
def test_settings_that_would_be_passed_over_are_refused(gauntlet, name, content, said):
    problem = package(gauntlet, {"problem.yaml": SCORED, name: content, **SUM_CASES})
    done = gauntlet.run("judge", problem, gauntlet.write("e.sh", ECHO_SH), expect=2)
    assert name in done.stderr and said in done.stderr


@pytest.mark.parametrize("name", ["problem.yml", "Problem.yaml", "Config.yaml", "GAUNTLET.YML"])
def test_a_misnamed_problem_file_does_not_make_a_plain_folder(gauntlet, name):
    problem = package(gauntlet, {name: SCORED, **SUM_CASES})
    done = gauntlet.run("judge", problem, gauntlet.write("e.sh", ECHO_SH), expect=2)
    assert f"{name}: is not read under this name" in done.stderr


def test_groups_that_fall_short_of_the_maximum_get_a_warning(gauntlet):
    files = {"problem.yaml": SCORED} | groups("test_group.yaml", a=("max_score: 60", [1]))
    done = gauntlet.run("judge", package(gauntlet, files), gauntlet.write("s.sh", SMALL_SH))
    assert "scores are out of 60" in done.stderr


def test_a_group_that_betrays_a_hidden_one_gets_a_warning(gauntlet):
    cases = "cases: [{name: a, input: data/secret/1.in, answer: data/secret/1.ans}]"
    settings = f"""format: gauntlet-problem/1
groups:
  - {{name: exam, points: 1, reveal: nothing, {cases}}}
  - {{name: bonus, points: 1, require_pass: [exam], {cases}}}
"""
    problem = package(gauntlet, {"gauntlet.yaml": settings, **SUM_CASES})
    done = gauntlet.run("judge", problem, gauntlet.write("e.sh", ECHO_SH), expect=1)
    assert "whether they passed the hidden group 'exam'" in done.stderr


def judged(gauntlet, files, *options):
    """The result of a program that prints its input."""
    echo = gauntlet.write("echo.sh", ECHO_SH)
    return gauntlet.judge(package(gauntlet, files), echo, *options, expect=None)


def refusal(gauntlet, files, *options):
    echo = gauntlet.write("echo.sh", ECHO_SH)
    return gauntlet.run("judge", package(gauntlet, files), echo, *options, expect=2).stderr


ONE_CASE = {"data/secret/1.in": "1\n", "data/secret/1.ans": "1\n"}
LEGACY_SCORED = "type: scoring\nvalidation: custom score\n"


@pytest.mark.parametrize("flags, expected", [("avg", (40, 100)), ("sum", (80, 100))])
def test_a_legacy_range_is_inherited_and_bounds_the_maximum(gauntlet, flags, expected):
    files = groups("testdata.yaml", a=("", [1]), b=("", [2]))
    files["data/testdata.yaml"] = f"range: 0 100\ngrader_flags: {flags}\n"
    files["output_validators/v/run"] = "echo 40 > $3score.txt; exit 42\n"
    assert scores(judged(gauntlet, files | {"problem.yaml": LEGACY_SCORED})) == expected


@pytest.mark.parametrize(
    "settings, script, verdict, said",
    [
        (TIMED, "echo 5 > $3score.txt", "JE", "lacks 'type: scoring'"),
        ("type: scoring\nvalidation: custom\n", "echo 5 > $3score.txt", "JE", "custom score"),
        (TIMED, "echo 0 > $3score_multiplier.txt", "WA", "only partly right"),
        (TIMED, "echo 2 > $3nextpass.in", "JE", "not multi-pass"),
    ],
)
def test_what_a_validator_writes_is_never_ignored(gauntlet, settings, script, verdict, said):
    files = {"problem.yaml": settings, "output_validators/v/run": script + "; exit 42\n"}
    result = judged(gauntlet, files | ONE_CASE | {"output_validators/README.md": "notes"})
    assert result["verdict"] == verdict
    assert said in cases_of(result)[0]["message"]


def test_a_draft_with_legacy_scoring_takes_its_validators_scores(gauntlet):
    files = {"problem.yaml": SCORED.replace("2025-09", "2023-07-draft")} | ONE_CASE
    files["data/secret/testdata.yaml"] = "range: 0 100"
    files["output_validator/run"] = "echo 60 > $3score.txt; exit 42\n"
    assert scores(judged(gauntlet, files)) == (60, 100)


def test_a_mode_that_is_asked_for_is_the_one_used(gauntlet):
    files = {"problem.yaml": TIMED, "data/secret/1.in": "yes 1.05", "data/secret/1.ans": "YES 1"}
    files["data/secret/test_group.yaml"] = "output_validator_args: [float_tolerance, '0.1']"
    assert judged(gauntlet, files)["verdict"] == "AC"
    assert judged(gauntlet, files, "--compare", "exact")["verdict"] == "WA"
    assert "has a tolerance" in refusal(gauntlet, files, "--compare", "unordered")


def test_language_codes_and_included_files_for_a_script(gauntlet):
    files = ONE_CASE | {"problem.yaml": TIMED + "languages: [bash, zig]\n"}
    problem = package(gauntlet, files | {"include/default/one.txt": "1\n"})
    reader = gauntlet.write("read.sh", "#!/bin/sh\ncat one.txt\n")
    assert gauntlet.judge(problem, reader)["verdict"] == "AC"
    assert "'pyhton3'" in refusal(gauntlet, {"problem.yaml": TIMED + "languages: [pyhton3]\n"})


def test_files_that_the_format_does_not_allow_are_left_out(gauntlet):
    stale = {"data/secret/1 (copy).in": "1", "data/secret/1 (copy).ans": "2"}
    problem = package(gauntlet, {"problem.yaml": TIMED} | ONE_CASE | stale)
    done = gauntlet.run("judge", problem, gauntlet.write("echo.sh", ECHO_SH))
    assert "1 (copy).in: has a name that the format does not allow" in done.stderr


def test_a_legacy_key_that_changes_nothing_does_not_change_the_scoring(gauntlet):
    files = {"problem.yaml": SCORED, "data/secret/2.in": "1", "data/secret/2.ans": "2"}
    files["data/secret/test_group.yaml"] = "on_reject: continue"
    assert scores(judged(gauntlet, files | ONE_CASE)) == (50, 100)


def test_groups_that_are_worth_more_than_the_package_says(gauntlet):
    files = groups("test_group.yaml", a=("max_score: 80", [1])) | {"problem.yaml": SCORED}
    files["data/secret/test_group.yaml"] = "{score_aggregation: min, max_score: 50}"
    assert "more than its max_score of 50" in refusal(gauntlet, files)


def test_a_partially_accepted_submission_must_score(gauntlet):
    files = {"problem.yaml": "type: scoring\n", ".timelimit": "1"} | ONE_CASE
    files["submissions/accepted/echo.sh"] = ECHO_SH
    files["submissions/partially_accepted/crash.sh"] = "#!/bin/sh\nexit 1\n"
    assert "scores nothing" in gauntlet.run("verify", package(gauntlet, files), expect=1).stdout


@pytest.mark.parametrize(
    "name", ["SPJ.cpp", "checker/a.sh", "data/chk.py", "output_validators/v.py"]
)
def test_a_checker_in_a_plain_folder_is_not_passed_over(gauntlet, name):
    assert "would not be used" in refusal(gauntlet, {"data/1.in": "", "data/1.out": "", name: ""})


def test_a_pair_whose_names_differ_in_letter_case(gauntlet):
    assert (
        judged(gauntlet, {"Test2.in": "1", "test2.out": "1", "checker.pdf": ""})["verdict"] == "AC"
    )


def test_limits_that_all_cases_share_are_the_problems(gauntlet):
    config = "1.in: {timeLimit: 3000, memoryLimit: 524288}"
    result = judged(gauntlet, {"1.in": "1", "1.out": "1", "config.yml": config})
    assert (result["time_limit_seconds"], result["memory_limit_mib"]) == (3, 512)


def test_fps_data_is_cleaned_and_chosen_by_number_inside_a_zip(gauntlet):
    item = "<item><test_input>\ufeff1 2&#13;\n</test_input><test_output>3</test_output></item>"
    with zipfile.ZipFile(gauntlet.folder / "two.zip", "w") as zipped:
        zipped.writestr("two.xml", f"<fps>{item}{item}</fps>")
    assert gauntlet.judge("two.zip#2", gauntlet.write("small.sh", SMALL_SH))["verdict"] == "AC"


def test_a_crash_on_an_input_without_a_last_newline_says_so(gauntlet):
    problem = gauntlet.plain_problem([("1", "1"), ("1\n", "2")])
    result = gauntlet.judge(problem, gauntlet.write("crash.sh", "#!/bin/sh\nkill -SEGV $$\n"))
    assert ["no newline" in case["message"] for case in cases_of(result)] == [True, False]
