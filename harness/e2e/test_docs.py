"""The manual is true: its examples run, and its links lead somewhere."""

import re
import subprocess

import pytest

from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples_in(page):
    return "".join(re.findall(r"^```sh\n(.*?)^```$", page.read_text(), re.M | re.S))


@pytest.mark.unsanitized
@pytest.mark.parametrize("page", [p for p in PAGES if examples_in(p)], ids=lambda p: p.name)
def test_the_examples_run_as_one_script(gauntlet, page):
    done = subprocess.run(
        ["bash", "-e", "-c", examples_in(page)],
        cwd=gauntlet.folder,
        env=gauntlet.environment(EXAMPLES=ROOT / "ci" / "examples"),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]


def test_links_lead_to_files_and_the_readme_lists_every_page():
    linked = {
        page: {
            (page.parent / to).resolve()
            for to in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text())
        }
        for page in PAGES
    }
    assert [path for paths in linked.values() for path in paths if not path.exists()] == []
    assert set(PAGES[1:]) <= linked[PAGES[0]]


def test_the_architecture_page_matches_the_folders():
    page = (ROOT / "docs" / "architecture.md").read_text()
    described = {
        name: layer for layer, name in re.findall(r"^\| (\d+|-) \| `(\w+)` \|", page, re.M)
    }
    built = {}
    for listing in (ROOT / "harness").glob("*/CMakeLists.txt"):
        layer = re.search(r"LAYER (\d+)", listing.read_text())
        built[listing.parent.name] = layer[1] if layer else "-"
    assert described == built
