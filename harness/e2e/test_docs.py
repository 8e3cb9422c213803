"""The manual is true: its examples run, and its links lead somewhere."""

import re
import subprocess

import pytest
from manual import assert_shown_output, blocks_in, examples_in

from support import ROOT

INDEX = ROOT / "docs" / "README.md"
README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.mark.unsanitized
@pytest.mark.parametrize(
    "page", [p for p in PAGES if examples_in(p)], ids=lambda p: str(p.relative_to(ROOT))
)
def test_the_examples_run_as_one_script(gauntlet, page):
    gauntlet.fixes = "fix:" in "".join(blocks_in(page, "console")).lower()
    env = gauntlet.environment()
    if page == README:
        # Its reader has just built Gauntlet, and has nothing on PATH yet.
        (gauntlet.folder / "build").mkdir()
        (gauntlet.folder / "build/gauntlet").symlink_to(gauntlet.binary)
        env["PATH"] = "/usr/bin:/bin"
    done = subprocess.run(
        ["bash", "-eu", "-c", examples_in(page)],
        cwd=gauntlet.folder,
        env=env,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    assert_shown_output(page, done.stdout)


def test_each_guide_page_shows_its_output():
    silent = {page.stem for page in ROOT.glob("docs/guide/*.md") if not blocks_in(page, "console")}
    assert silent <= {"grade-on-slurm"}


@pytest.mark.parametrize(
    "example", sorted((ROOT / "ci/examples/assignments").iterdir()), ids=lambda path: path.name
)
def test_the_guide_shows_each_example_whole_on_one_screen(example):
    settings = (example / "gauntlet.yaml").read_text()
    (page,) = [page for page in PAGES if f"```yaml\n{settings}```" in page.read_text()]
    assert f"gauntlet new example {example.name}\n" in examples_in(page)
    assert len(page.read_text().splitlines()) <= 50


def prose_of(page):
    return re.sub(r"^```.*?^```$", "", page.read_text(), flags=re.M | re.S)


def links_in(page):
    """The file and the anchor, which may be empty, of each relative link."""
    links = re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", prose_of(page))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in links]


def anchors_in(page):
    """The anchors that GitHub gives to the headings."""
    headings = re.findall(r"^#+ (.*)$", prose_of(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(file, anchor):
    return file.exists() and (not anchor or anchor in anchors_in(file))


def test_links_lead_to_files_and_headings():
    broken = [
        f"{page.relative_to(ROOT)}: {file.name}#{anchor}"
        for page in PAGES
        for file, anchor in links_in(page)
        if not leads_somewhere(file, anchor)
    ]
    assert broken == []


def test_the_index_lists_every_page():
    assert INDEX in {file for file, _ in links_in(README)}
    assert set(PAGES[1:]) - {INDEX} - {file for file, _ in links_in(INDEX)} == set()


def test_the_pages_that_sources_name_exist():
    sources = [
        path
        for folder in ("harness", "ci", "generators", "cases", "reference")
        for path in (ROOT / folder).rglob("*")
        if path.is_file() and not {"fixtures", "__pycache__"} & set(path.relative_to(ROOT).parts)
    ]
    named = re.compile(r"(?<![\w/])(docs/[\w/-]+(?:\.\w+)?)(?:#([\w-]+))?")
    missing = [
        f"{source.relative_to(ROOT)}: {path}"
        for source in sources
        for path, anchor in named.findall(source.read_text(errors="replace"))
        if not leads_somewhere(ROOT / path, anchor)
    ]
    assert missing == []


def test_the_architecture_page_matches_the_folders():
    page = (ROOT / "docs" / "internals" / "architecture.md").read_text()
    harness = ROOT / "harness"
    modules = page[page.index("| Module |") : page.index("## One home")]
    layers = re.findall(r"^gauntlet_layer\((.*)\)", (harness / "CMakeLists.txt").read_text(), re.M)
    built = {str(file.parent.relative_to(harness)) for file in harness.glob("*/**/CMakeLists.txt")}
    assert re.findall(r"^\| `([\w/]+)` \|", modules, re.M) == " ".join(layers).split()
    assert set(" ".join(layers).split()) == built
    files = re.findall(r"`((?!harness/)\w+/[\w/]+\.[ch]pp)`", page)
    assert len(files) > 10
    assert [file for file in files if not (harness / file).exists()] == []
