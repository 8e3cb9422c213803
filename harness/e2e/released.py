"""What version 0.1.0 wrote into fixtures/released/, and how today's output is compared with it."""

import csv
import shutil
from pathlib import Path

import yaml
from ci_support import CLASSROOM50

RELEASED = Path(__file__).parent / "fixtures" / "released"

SUM_PROGRAMS = " ".join(
    f"programs/{name}.py" for name in ("right", "no_sign", "small", "crash", "broken")
)
SPLIT_PROGRAMS = "programs/split.py programs/split_part.py programs/split_wrong.py"
PACKAGE_PROGRAMS = "programs/right.py programs/small.py programs/modern.py"

# NAME: the command that wrote reports/NAME.yaml, and its exit code.
REPORTS = {
    "judge-sum": (f"judge course/sum {SUM_PROGRAMS}", 1),
    "judge-seeded": ("judge course/sum programs/no_sign.py --seed top-secret --explain", 1),
    "judge-split": (f"judge course/split {SPLIT_PROGRAMS}", 1),
    "judge-modern": (f"judge course/modern {PACKAGE_PROGRAMS}", 1),
    "judge-legacy": (f"judge course/legacy {PACKAGE_PROGRAMS}", 1),
    "judge-hydro": (f"judge course/hydro {PACKAGE_PROGRAMS}", 1),
    "judge-exported-sum": ("judge exported/sum programs/right.py programs/small.py", 1),
    "judge-exported-hydro": ("judge exported/hydro programs/right.py programs/small.py", 1),
    "stress": ("stress course/sum programs/no_sign.py --explain", 1),
    "verify": ("verify course/sum --seed top-secret", 0),
}

# NAME: the arguments of `grade` that wrote graded/NAME/, and with --shard wrote shards/NAME-I/.
CLASSES = {
    "canvas": "course/canvas-download --assignment course/assignment.yaml",
    "moodle": "course/moodle-download --assignment course/packages.yaml",
}

# SERVICE: the variables that it sets. What `ci` wrote for it is in services/SERVICE/.
SERVICES = {
    "github": {"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": "summary.md"},
    "gitlab": {"GITLAB_CI": "true"},
    "jenkins": {"JENKINS_URL": "https://example.com/"},
    "classroom50": CLASSROOM50,
    "gradescope": {},
}

# The values of these keys may change, but the keys must stay.
MEASURED = {"cpu_ms", "wall_ms", "memory_kib", "datetime", "version", "isolation", "runs"}
WORDED = {"message", "compiler_output", "notes", "text", "remedy", "lateness", "summary", "output"}
# These depend on the load of the machine, so they may also be absent.
BY_CHANCE = {"repeated_alone"}


def load(path):
    """A YAML or JSON file."""
    return yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def losses(old, new, free=frozenset(), place=""):
    """Where `new` lacks a key of `old`, or has another value for it. New keys are no loss.

    A key in `free` must be there, with any value.
    """
    if isinstance(old, dict) and isinstance(new, dict):
        found = []
        for key, value in old.items():
            if key not in new:
                found += [] if free and key in BY_CHANCE else [f"{place}/{key} is missing"]
            elif key not in free:
                found += losses(value, new[key], free, f"{place}/{key}")
        return found
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        pairs = enumerate(zip(old, new, strict=True))
        return [loss for i, pair in pairs for loss in losses(*pair, free, f"{place}/{i}")]
    return [] if old == new else [f"{place} was {old!r} and is {new!r}"]


def rerun_losses(old, new, also_free=()):
    """The losses between two runs of one command, whose measurements and wording may differ."""
    return losses(old, new, MEASURED | WORDED | set(also_free))


def key_paths(value, place=()):
    """The place of every key, as a tuple of keys and list positions."""
    if isinstance(value, list):
        return {path for i, item in enumerate(value) for path in key_paths(item, (*place, i))}
    if not isinstance(value, dict):
        return set()
    below = {path for key, item in value.items() for path in key_paths(item, (*place, key))}
    return below | {(*place, key) for key in value}


def key_names(value):
    """The keys without list positions, such as "results.groups.name"."""
    return {".".join(step for step in path if isinstance(step, str)) for path in key_paths(value)}


def run_service(gauntlet, service):
    """Runs `ci` as the service does, on repository/, in a new folder job/. Returns the log."""
    job = gauntlet.folder / "job"
    arguments = ["ci", "--no-explain"]
    if service == "gradescope":
        shutil.copytree(gauntlet.folder / "repository", job / "submission")
        shutil.copytree(gauntlet.folder / "course", job / "source/course")
        shutil.copy(gauntlet.folder / "submission_metadata.json", job)
    else:
        shutil.copytree(gauntlet.folder / "repository", job)
        arguments += ["--assignment", gauntlet.folder / "course/assignment.yaml"]
    code = 0 if service in ("gradescope", "classroom50") else 1
    return gauntlet.run(*arguments, cwd=job, env=SERVICES[service], expect=code).stdout
