"""Helpers for the end-to-end tests."""

import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).resolve().parents[2]

# Adds two numbers, which solves the problem that Gauntlet.sum_problem writes.
SUM_C = '#include <stdio.h>\nint main(void){long a,b;scanf("%ld %ld",&a,&b);printf("%ld\\n",a+b);}'


def needs(*programs):
    """Skips a test where a toolchain is not installed."""
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing), reason=f"needs {', '.join(missing)}")


def cases_of(result):
    return [case for group in result["groups"] for case in group["cases"]]


@dataclass
class Gauntlet:
    binary: Path
    folder: Path
    cache: Path
    # The search for a fix takes seconds, so a test that needs it sets this.
    fixes = False

    def environment(self, **extra):
        # Debian's programs come first: a shim such as pyenv's costs more than most tests do.
        return {
            "PATH": f"{self.binary.parent}:/usr/bin:{os.environ['PATH']}",
            "HOME": os.environ.get("HOME", "/"),
            "XDG_CONFIG_HOME": str(self.folder / ".config"),
            "GAUNTLET_CACHE_DIR": str(self.cache),
            "GAUNTLET_NO_FIXES": "0" if self.fixes else "1",
            **{name: str(value) for name, value in extra.items()},
        }

    def run(self, *arguments, expect=0, env=None, **options):
        """Runs the command and checks its exit code: `expect` is one, a tuple, or None for any."""
        done = subprocess.run(
            [self.binary, *map(str, arguments)],
            env=self.environment(**(env or {})),
            capture_output=True,
            encoding="utf-8",
            check=False,
            **{"cwd": self.folder, "timeout": 900, **options},
        )
        assert "Sanitizer" not in done.stderr and "runtime error:" not in done.stderr, done.stderr
        allowed = expect if isinstance(expect, tuple) else (expect,)
        assert expect is None or done.returncode in allowed, done.stdout[-4000:] + done.stderr
        return done

    def report(self, *arguments, expect=(0, 1), **options):
        """Runs the command with `--report -` and parses that."""
        return yaml.safe_load(
            self.run(*arguments, "--report", "-", expect=expect, **options).stdout
        )

    def judge(self, problem, submission, *arguments, **options):
        """The result of judging one submission."""
        return self.report("judge", problem, submission, *arguments, **options)["results"][0]

    def write(self, name, content, mode=None):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        if mode is not None:
            path.chmod(mode)
        return path

    def plain_problem(self, cases, name="problem"):
        """Writes (input, answer) pairs as 1.in, 1.ans, 2.in and so on."""
        for number, (given, answer) in enumerate(cases, start=1):
            self.write(f"{name}/{number}.in", given)
            self.write(f"{name}/{number}.ans", answer)
        return self.folder / name

    def sum_problem(self, count=2):
        return self.plain_problem(
            [(f"{n} 10\n", f"{n + 10}\n") for n in range(1, count + 1)], "sum"
        )
