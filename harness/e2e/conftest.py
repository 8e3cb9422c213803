"""Fixtures that drive the real binary, which the GAUNTLET variable names."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from browser import Browser
from released import RELEASED

from site_setup import FIXTURES, site_for
from support import ROOT, Gauntlet


@pytest.fixture(scope="session")
def shared_cache(tmp_path_factory):
    """One cache for all tests and pytest workers, so that each program is compiled once."""
    if "GAUNTLET_TEST_CACHE" in os.environ:
        return Path(os.environ["GAUNTLET_TEST_CACHE"])
    base = tmp_path_factory.getbasetemp()
    return (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "cache"


@pytest.fixture(scope="session")
def gauntlet_binary():
    return Path(os.environ.get("GAUNTLET", ROOT / "build" / "gauntlet")).resolve()


@pytest.fixture
def gauntlet(gauntlet_binary, tmp_path, shared_cache):
    """The command, run in the test's own temporary folder."""
    return Gauntlet(gauntlet_binary, tmp_path, shared_cache)


@pytest.fixture
def released(gauntlet):
    """A copy of fixtures/released/, in the folder where the command runs."""
    shutil.copytree(RELEASED, gauntlet.folder, dirs_exist_ok=True)
    return gauntlet.folder


@pytest.fixture(scope="session")
def probe(tmp_path_factory):
    """fixtures/probe.c, compiled."""
    program = tmp_path_factory.mktemp("probe") / "probe"
    subprocess.run(
        ["gcc", "-w", "-O1", "-pthread", "-o", program, FIXTURES / "probe.c"], check=True
    )
    return program


@pytest.fixture(scope="session")
def browser(tmp_path_factory):
    browser = Browser(tmp_path_factory.mktemp("profile"))
    yield browser
    browser.close()


@pytest.fixture
def site(gauntlet, probe, setting):
    """The command, run as the user and in the tier of the test's `setting` parameter."""
    with site_for(gauntlet, setting, probe) as made:
        yield made
