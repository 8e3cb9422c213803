"""Helpers for the tests of unit tests."""

import os
import textwrap

import pytest
import yaml

from site_setup import Setting
from support import cases_of

in_both_tiers = pytest.mark.parametrize(
    "setting",
    [Setting(tier, root=os.geteuid() == 0) for tier in ("namespaces", "landlock")],
    ids=str,
)
# Far less than any of these frameworks needs to start.
SHORT = {"time": 0.1, "time_factors": False}


def write_files(gauntlet, folder, files):
    for name, text in files.items():
        gauntlet.write(f"{folder}/{name}", textwrap.dedent(text) if isinstance(text, str) else text)
    return folder


def unit_problem(gauntlet, files, tests, group=None, **keys):
    """A problem whose one group is worth 60 points, and adds up its tests."""
    unit = {"name": "unit", "points": 60, "scoring": "sum", "tests": tests, **(group or {})}
    settings = {"format": "gauntlet-problem/1", "groups": [unit], **keys}
    return write_files(gauntlet, "problem", {**files, "gauntlet.yaml": yaml.safe_dump(settings)})


def verdicts_of(result):
    return {case["name"]: case["verdict"] for case in cases_of(result)}


def messages_of(result):
    return {case["name"]: case.get("message", "") for case in cases_of(result)}


def judge_all(gauntlet, problem, *submissions):
    return gauntlet.report("judge", problem, *submissions)["results"]
