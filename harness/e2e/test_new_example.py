"""`gauntlet new example` copies the examples of the manual."""

import zipfile

import pytest

from support import ROOT, needs

ASSIGNMENTS = sorted((ROOT / "ci/examples/assignments").iterdir())
NAMES = sorted(["class", "first-class", *(example.name for example in ASSIGNMENTS)])


def files_in(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {str(file.relative_to(folder)): file.read_bytes() for file in files}


def test_no_name_and_a_wrong_name_list_the_examples(gauntlet):
    listed = gauntlet.run("new", "example").stdout.splitlines()
    assert [line.strip() for line in listed if line.startswith("  ")] == NAMES
    for wrong in ("medain", "assignments", "../templates"):
        assert ", ".join(NAMES) in gauntlet.run("new", "example", wrong, expect=2).stderr
    assert list(gauntlet.folder.iterdir()) == []


def test_the_manual_names_every_example():
    page = (ROOT / "docs/reference/examples.md").read_text()
    assert [name for name in NAMES if f"| `{name}` |" not in page] == []


def test_a_copy_has_every_file(gauntlet):
    for example in [*ASSIGNMENTS, ROOT / "ci/examples/class"]:
        gauntlet.run("new", "example", example.name)
        assert files_in(gauntlet.folder / example.name) == files_in(example)


def test_the_first_class_comes_with_its_download_packed(gauntlet):
    gauntlet.run("new", "example", "first-class", "labs/one")
    assert not (gauntlet.folder / "labs/one/download").exists()
    with zipfile.ZipFile(gauntlet.folder / "labs/one/download.zip") as download:
        packed = {name: download.read(name) for name in download.namelist()}
    assert packed == files_in(ROOT / "ci/examples/first-class/download")


def test_no_spelling_of_a_folder_leads_over_a_teachers_file(gauntlet):
    mine = gauntlet.write("median/gauntlet.yaml", "mine")
    (gauntlet.folder / "link").symlink_to("median")
    for folder in ([], ["link"], ["missing/../median"], ["."], [""]):
        done = gauntlet.run("new", "example", "median", *folder, expect=2)
        assert "exists already" in done.stderr
    assert files_in(mine.parent) == {"gauntlet.yaml": b"mine"}


@pytest.mark.unsanitized
@needs("javac", "valgrind", "cppcheck")
def test_every_example_problem_is_sound(gauntlet):
    gauntlet.run("verify", *ASSIGNMENTS)
