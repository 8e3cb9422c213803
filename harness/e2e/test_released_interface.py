"""What scripts rely on in version 0.1.0 is still there, and what it hid from students is hidden.

Commands, options, keys and columns may be added. The gradebook's columns and the kit's headers are
checked in test_released_files.py.
"""

import re
from xml.etree import ElementTree

import pytest
from ci_support import obeyed_commands
from released import (
    CLASSES,
    RELEASED,
    SERVICES,
    key_names,
    key_paths,
    load,
    losses,
    rerun_losses,
    run_service,
)

from support import SUM_C, needs

pytestmark = needs("python3")

OPTIONS = load(RELEASED / "options.yaml")
RELEASED_KEYS = key_names(load(RELEASED / "reports/every-key.yaml"))
# The seed, the hidden cases' names and inputs, and the checker's message for teachers.
SECRETS = re.compile("HIDDEN|top-secret|covert|70000[1-3]|for-teachers")


@pytest.mark.parametrize("command", OPTIONS)
def test_a_command_has_its_options(gauntlet, command):
    listed = re.findall(r"--[a-z-]+", gauntlet.run(*command.split(), "--help").stdout)
    assert set(OPTIONS[command]) - set(listed) == set()


@pytest.mark.parametrize(
    "command, choices",
    [
        ("judge", "lines tokens exact unordered namespaces landlock user none"),
        ("report", "terminal yaml markdown junit html feedback csv canvas moodle"),
        ("export", "icpc icpc-legacy flat gauntlet"),
        ("bundle", "github gitlab gradescope classroom50"),
        ("ci", "none github gitlab jenkins gradescope classroom50"),
    ],
)
def test_an_option_has_its_choices(gauntlet, command, choices):
    words = re.findall(r"[\w-]+", gauntlet.run(command, "--help").stdout)
    assert set(choices.split()) - set(words) == set()


@pytest.mark.parametrize(
    "command, code",
    [
        ("--version", 0),
        ("list", 0),
        ("judge course/sum programs/right.py", 0),
        ("judge course/sum programs/small.py", 1),
        ("stress course/sum programs/right.py --runs 3", 0),
        ("report reports/judge-sum.yaml", 0),
        (f"grade {CLASSES['moodle']} --dry-run", 0),
        ("verify unsound", 1),
        ("judge course/sum", 2),
        ("judge course/sum programs/right.py --no-such-option", 2),
        ("judge nowhere programs/right.py", 2),
        ("merge shards/canvas-1 --out merged", 2),
        ("merge shards/canvas-1 shards/moodle-2 --out merged", 2),
        ("judge course/split programs/split.py", 3),
    ],
)
def test_exit_codes(gauntlet, released, command, code):
    gauntlet.write("course/split/checker.sh", "#!/bin/sh\nexit 1\n")
    gauntlet.write(
        "unsound/gauntlet.yaml",
        "format: gauntlet-problem/1\nreference: ../programs/right.py\n"
        "groups: [{name: a, points: 1, cases: [{name: a, text: '1 2'}]}]\n"
        "solutions: [{program: ../programs/right.py, verdict: WA}]\n",
    )
    gauntlet.run(*command.split(), expect=code)


def test_the_keys_that_only_a_challenge_gives(gauntlet, released):
    source = "a, b = map(int, input().split())\nprint(0 if 100 < a < 6000 else a + b)\n"
    gauntlet.write("class/made-up/sum.py", source)
    gauntlet.run("grade", "class", "--problem", "course/sum", "--challenge", "--out", "out")
    (result,) = load(released / "out/report.yaml")["results"]
    assert {"input", "expected", "actual", "verdict"} <= set(result["challenge"])


def test_the_keys_of_a_verification_with_mutants(gauntlet):
    gauntlet.write("p/sum.c", SUM_C.replace("long a,b;", "long a=1,b;"))
    gauntlet.write("p/pair.sh", "#!/bin/sh\necho 3 4\n")
    gauntlet.write(
        "p/gauntlet.yaml",
        "format: gauntlet-problem/1\nreference: sum.c\ngenerators: {pair: pair.sh}\nstress: [pair]\n"
        "groups: [{name: a, points: 1, cases: [{name: a, text: '1 0'}]}]\n",
    )
    found = key_names(gauntlet.report("verify", "p", "--mutate", expect=1)["problems"])
    change = "file line column change before after"
    wanted = {
        "checks.errors": "file line cause remedy",
        "checks.warnings": "file cause remedy",
        "timing": "limit suggested_limit slowest_right fastest_too_slow",
        "timing.slowest_right": "program case seconds stopped",
        "mutation": "possible tried uncompilable killed holes survivors",
        "mutation.holes": f"{change} group counterexample",
        "mutation.holes.counterexample": "verdict input expected actual",
        "mutation.survivors": change,
    }
    names = {f"{parent}.{key}" for parent, keys in wanted.items() for key in keys.split()}
    assert names - found == set()


def newly_shown(old, new):
    """The keys of version 0.1.0 that `new` has in a place where `old` had them removed."""
    added = key_paths(new) - key_paths(old)
    return sorted(
        name
        for name in (".".join(step for step in path if isinstance(step, str)) for path in added)
        if name in RELEASED_KEYS and not name.endswith((".notes", ".repeated_alone"))
    )


@pytest.mark.parametrize("name", sorted(path.name for path in RELEASED.glob("for-student/*")))
def test_a_student_sees_the_same_of_a_report(gauntlet, released, name):
    gauntlet.run("report", f"reports/{name}", "--for-student", "--format", "yaml", "--out", "seen")
    old, new = load(released / "for-student" / name), load(released / "seen")
    # The message that stands in for a judge error's reason may be worded in another way.
    assert losses(old, new, {"message"} if name == "every-key.yaml" else set()) == []
    assert newly_shown(old, new) == []


@pytest.mark.parametrize("form", ["terminal", "yaml", "markdown", "junit", "html", "feedback"])
def test_no_format_shows_a_student_what_is_hidden(gauntlet, released, form):
    shown = gauntlet.run("report", "reports/every-key.yaml", "--for-student", "--format", form)
    assert "shown-" in shown.stdout
    assert SECRETS.findall(shown.stdout) == []


def test_a_feedback_page_hides_without_being_asked(gauntlet, released):
    page = gauntlet.run("report", "reports/every-key.yaml", "--format", "feedback").stdout
    gauntlet.run("grade", *CLASSES["canvas"].split(), "--out", "out")
    pages = [path.read_text() for path in released.glob("out/students/*/feedback.html")]
    assert len(pages) == 6
    assert SECRETS.findall(page + "".join(pages)) == []


def xml_as_values(element):
    attributes = {key: None if key == "time" else value for key, value in element.attrib.items()}
    return {"tag": element.tag, **attributes, "children": [xml_as_values(one) for one in element]}


@pytest.mark.parametrize("service", SERVICES)
def test_a_service_gets_the_same_files_keys_and_scores(gauntlet, released, service):
    log = run_service(gauntlet, service)
    stored = released / "services" / service
    for old in (path for path in stored.rglob("*") if path.is_file()):
        new = released / "job" / old.relative_to(stored)
        assert SECRETS.findall(new.read_text()) == [], new
        if old.suffix == ".xml":
            trees = (xml_as_values(ElementTree.parse(file).getroot()) for file in (old, new))
            assert rerun_losses(*trees) == [], new
        elif old.suffix != ".md":
            assert rerun_losses(load(old), load(new)) == [], new
        if old.name == "report.yaml":
            assert newly_shown(load(old), load(new)) == []
    assert SECRETS.findall(log) == []
    annotations = [line.split("::")[1] for line in obeyed_commands(log)]
    titles = [f"error title={name}%3A wrong answer" for name in ("sum", "split")]
    on_github = "GITHUB_ACTIONS" in SERVICES[service]
    assert annotations == (titles if on_github else [])
