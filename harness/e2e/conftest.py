"""Fixtures that drive the real binary, which the GAUNTLET variable names."""

import os
from pathlib import Path

import pytest

from support import ROOT, Gauntlet


@pytest.fixture(scope="session")
def shared_cache(tmp_path_factory):
    """One cache for all tests and pytest workers, so that each program is compiled once."""
    if "GAUNTLET_TEST_CACHE" in os.environ:
        return Path(os.environ["GAUNTLET_TEST_CACHE"])
    base = tmp_path_factory.getbasetemp()
    return (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "cache"


@pytest.fixture
def gauntlet(tmp_path, shared_cache):
    """The command, run in the test's own temporary folder."""
    binary = Path(os.environ.get("GAUNTLET", ROOT / "build" / "gauntlet")).resolve()
    return Gauntlet(binary, tmp_path, shared_cache)
