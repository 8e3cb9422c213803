"""A teacher's machine in miniature, for running the judge as a given user in a given tier."""

import ctypes
import os
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import pytest
import yaml

from support import Gauntlet, cases_of

FIXTURES = Path(__file__).with_name("fixtures")
NOBODY = 65534


@dataclass(frozen=True)
class Setting:
    tier: str
    root: bool
    landlock_abi: int | None = None

    def __str__(self):
        held = "" if self.landlock_abi is None else f"-abi{self.landlock_abi}"
        return f"{self.tier}-{'root' if self.root else 'unprivileged'}{held}"


ISOLATING = [
    Setting("namespaces", root=True),
    Setting("namespaces", root=False),
    Setting("namespaces", root=False, landlock_abi=0),
    Setting("landlock", root=True),
    Setting("landlock", root=False),
    Setting("landlock", root=True, landlock_abi=1),
    Setting("landlock", root=False, landlock_abi=1),
    Setting("user", root=True),
]
UNISOLATED = Setting("none", root=False)


@dataclass
class Site(Gauntlet):
    setting: Setting
    identity: dict = field(default_factory=dict)  # what makes subprocess run as the site's user

    def environment(self, **extra):
        own = {"HOME": self.folder / "home", "TMPDIR": self.temporary, "JUDGE_TOKEN": "top-secret"}
        if self.setting.landlock_abi is not None:
            own["GAUNTLET_LANDLOCK_ABI"] = self.setting.landlock_abi
        return super().environment(**{**own, **extra})

    @property
    def temporary(self):
        return self.binary.parent / "tmp"

    def hand_over(self):
        if self.identity:
            folders = [self.folder, self.temporary]
            subprocess.run(["chown", "-R", f"{NOBODY}:{NOBODY}", *folders], check=True)

    def run(self, *arguments, **options):
        self.hand_over()
        return super().run(*arguments, **self.identity, **options)

    def start(self, *arguments, wrapper=()):
        """Starts judging in this site's tier, with the report on standard output."""
        self.hand_over()
        options = ["--isolation", self.setting.tier, "--jobs", "1", "--report", "-"]
        return subprocess.Popen(
            [*wrapper, self.binary, "judge", *arguments, *options],
            cwd=self.folder,
            env=self.environment(),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            **self.identity,
        )

    def problem(self, cases, **limits):
        """Writes a problem of independent cases, from {name: (input, answer)}."""
        listed = []
        for name, (given, answer) in cases.items():
            self.write(f"problem/{name}.in", given + "\n")
            self.write(f"problem/{name}.ans", answer + "\n")
            listed.append({"name": name, "input": f"{name}.in", "answer": f"{name}.ans"})
        group = {"name": "all", "points": 100, "scoring": "sum", "cases": listed}
        settings = {"format": "gauntlet-problem/1", "limits": limits, "groups": [group]}
        self.write("problem/gauntlet.yaml", yaml.safe_dump(settings))
        return "problem"

    def cases(self, submission, inputs, *arguments, answer="ok", env=None, **limits):
        """Judges the submission on each of the inputs, and gives each one's result."""
        problem = self.problem(
            {f"c{i}": (given, answer) for i, given in enumerate(inputs)}, **limits
        )
        result = self.judge(
            problem, submission, "--isolation", self.setting.tier, *arguments, env=env
        )
        assert result["verdict"] != "CE", result
        return dict(zip(inputs, cases_of(result), strict=True))


def kernel_offers(tier, identity):
    """Asks without Gauntlet, so that a fault in setting a tier up cannot pass for a skip."""
    if tier == "namespaces":
        command = ["unshare", "-Urmnpf", "--mount-proc", "true"]
        return subprocess.run(command, capture_output=True, check=False, **identity).returncode == 0
    landlock_create_ruleset, ask_version = 444, 1
    return (
        tier != "landlock"
        or ctypes.CDLL(None).syscall(landlock_create_ruleset, 0, 0, ask_version) > 0
    )


@contextmanager
def site_for(gauntlet, setting, probe):
    if setting.root and os.geteuid() != 0:
        pytest.skip("needs root")
    # Not under pytest's own folder, which other users cannot enter.
    with tempfile.TemporaryDirectory(prefix="site-", dir="/tmp") as name:
        top = Path(name)
        top.chmod(0o755)
        for program in ("gauntlet", "gauntlet-runner"):
            try:
                os.link(gauntlet.binary.with_name(program), top / program)
            except OSError:
                shutil.copy(gauntlet.binary.with_name(program), top)
        (top / "tmp").mkdir(mode=0o755)
        (top / "teacher").mkdir(mode=0o700)
        shutil.copy(probe, top / "teacher" / "probe")
        site = Site(top / "gauntlet", top / "teacher", top / "teacher" / "cache", setting)
        if os.geteuid() == 0 and not setting.root:
            site.identity = {"user": NOBODY, "group": NOBODY, "extra_groups": []}
        trial = site.run(
            "judge", site.sum_problem(1), "probe", "--isolation", setting.tier, expect=None
        )
        if "cannot isolate" in trial.stderr:
            assert not kernel_offers(setting.tier, site.identity), trial.stderr
            pytest.skip(trial.stderr)
        yield site


def result_of(process):
    return yaml.safe_load(process.communicate(timeout=120)[0])["results"][0]


def descendants(pid):
    """{pid: name} of the live processes below one that the test started."""
    parents = {}
    for entry in Path("/proc").glob("[0-9]*"):
        try:
            name, rest = (entry / "stat").read_text().split(" (", 1)[1].rsplit(") ", 1)
        except (OSError, IndexError):
            continue
        if not rest.startswith("Z"):
            parents.setdefault(int(rest.split()[1]), {})[int(entry.name)] = name
    found, waiting = {}, [pid]
    while waiting:
        children = parents.get(waiting.pop(), {})
        found.update(children)
        waiting.extend(children)
    return found


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rsplit(") ", 1)[1][0] != "Z"
    except OSError:
        return False


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
    return value


def wait_for_program(judge, name, besides=()):
    """The id of a process of this name below the judge."""

    def named():
        return [p for p, n in descendants(judge.pid).items() if n == name and p not in besides]

    return wait_for(named)[0]
