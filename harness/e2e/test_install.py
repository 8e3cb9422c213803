"""The tarball, the .deb and a build from a git URL, each used with the checkout gone."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
import yaml
from manual import assert_shown_output, examples_in

from site_setup import NOBODY
from support import ROOT, needs

pytestmark = pytest.mark.full
needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="needs root, for debootstrap and chroot")

FIRST_PAGE = ROOT / "docs/guide/grade-a-class.md"
GBK_SOURCE = '# 王小明\nprint("你好，世界")\n'.encode("gbk")
# Runs a command in the root that the first argument names. Its mounts end with it.
IN_ROOT = """root=$1; shift
mount --bind "$root" "$root"
mount --rbind /dev "$root/dev"
mount --rbind /proc "$root/proc"
exec chroot "$root" /usr/bin/env -i -C /course PATH=/usr/sbin:/usr/bin HOME=/root "$@"
"""


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout[-4000:] + done.stderr[-4000:]
    return done.stdout


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """A folder with dist/ and an installed prefix/, from a clone that is then removed."""
    folder = tmp_path_factory.mktemp("built")
    run("git", "clone", "-q", ROOT.as_uri(), folder / "checkout")
    run(folder / "checkout/ci/package")
    run("cmake", "--install", folder / "checkout/build", "--prefix", folder / "prefix")
    (folder / "checkout/dist").rename(folder / "dist")
    shutil.rmtree(folder / "checkout")
    return folder


@pytest.fixture(scope="module")
def bare_root(tmp_path_factory):
    """A minimal Debian with compilers, and without character sets, locales or time zones."""
    root = tmp_path_factory.mktemp("root")
    root.chmod(0o755)
    sources = run("apt-get", "indextargets", "--format", "$(CODENAME) $(REPO_URI)", "Label: Debian")
    suite, mirror = min(line.split() for line in sources.splitlines())
    bootstrap = ["debootstrap", "--variant=minbase", "--include=g++,python3", suite, root, mirror]
    run("unshare", "--mount", *bootstrap)
    for folder in (
        *root.glob("usr/lib/*/gconv"),
        root / "usr/lib/locale",
        root / "usr/share/zoneinfo",
    ):
        shutil.rmtree(folder)
    shutil.copytree(ROOT / "ci/examples/class", root / "course")
    yield root
    shutil.rmtree(root)


def in_root(root, *command):
    return run("unshare", "--mount", "sh", "-ec", IN_ROOT, "sh", root, *command)


def follow_the_first_page(programs, root=None):
    """Runs it without privileges in an empty home, with `gauntlet` from the folder `programs`."""
    with tempfile.TemporaryDirectory(dir=root / "home" if root else "/tmp") as folder:
        home = Path("/", Path(folder).relative_to(root or "/"))
        command = ["env", "-i", "-C", home, f"HOME={home}", f"PATH={programs}:/usr/bin:/bin"]
        command += ["bash", "-eu", "-c", examples_in(FIRST_PAGE)]
        if os.geteuid() == 0:
            os.chown(folder, NOBODY, NOBODY)
            command[:0] = ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"]
        assert_shown_output(FIRST_PAGE, in_root(root, *command) if root else run(*command))


def grading(out):
    return ["grade", "submissions", "--assignment", "assignment.yaml", "--no-explain", "--out", out]


def grade_example(command, folder):
    course = shutil.copytree(ROOT / "ci/examples/class", folder / "course")
    env = {"PATH": "/usr/bin:/bin", "GAUNTLET_CACHE_DIR": str(folder / "cache")}
    run(command, *grading("grades"), cwd=course, env=env)
    return (course / "grades/gradebook.csv").read_text()


@pytest.fixture(scope="module")
def gradebook(built, tmp_path_factory):
    return grade_example(built / "prefix/bin/gauntlet", tmp_path_factory.mktemp("installed"))


def test_the_installed_build_grades_the_example_class(gradebook):
    assert len(gradebook.splitlines()) > 5 and ",100," in gradebook


def test_the_installed_build_does_what_the_first_page_shows(built):
    # Only their owner can enter pytest's folders.
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        Path(folder).chmod(0o755)
        follow_the_first_page(shutil.copytree(built / "prefix", Path(folder, "prefix")) / "bin")


def test_a_classroom50_bundle_from_the_tarball_leaves_a_mebibyte_for_cases(built, tmp_path):
    (tarball,) = built.glob("dist/*.tar.gz")
    run("tar", "-xzf", tarball, "--strip-components=1", cwd=tmp_path)
    (tmp_path / "a.yaml").write_text("format: gauntlet-assignment/1\nproblems: [rooks]\n")
    env = {"PATH": "/usr/bin:/bin", "GAUNTLET_CACHE_DIR": str(tmp_path / "cache")}
    command = ["bundle", "a.yaml", "--ci", "classroom50", "--out", "out"]
    run(tmp_path / "bin/gauntlet", *command, cwd=tmp_path, env=env)
    run("tar", "-czf", "fetched.tar.gz", "out", cwd=tmp_path)
    assert (tmp_path / "fetched.tar.gz").stat().st_size < 9 << 20


@needs_root
@needs("debootstrap")
def test_the_tarball_needs_nothing_but_compilers(built, bare_root, gradebook):
    (tarball,) = built.glob("dist/*.tar.gz")
    run("tar", "-xzf", tarball, "-C", bare_root / "opt", "--strip-components=1")
    in_root(bare_root, "/opt/bin/gauntlet", *grading("from-tarball"))
    assert (bare_root / "course/from-tarball/gradebook.csv").read_text() == gradebook
    follow_the_first_page("/opt/bin", bare_root)

    (bare_root / "course/hello").mkdir()
    (bare_root / "course/hello/1.in").write_text("\n")
    (bare_root / "course/hello/1.ans").write_text("你好，世界\n")
    (bare_root / "course/hello.py").write_bytes(GBK_SOURCE)
    report = in_root(bare_root, "/opt/bin/gauntlet", "judge", "hello", "hello.py", "--report", "-")
    assert yaml.safe_load(report)["results"][0]["verdict"] == "AC"


@needs_root
@needs("debootstrap")
def test_the_deb_installs_grades_and_goes_away(built, bare_root, gradebook):
    (deb,) = built.glob("dist/*.deb")
    shutil.copy(deb, bare_root / "course/gauntlet.deb")
    in_root(bare_root, "dpkg", "--install", "gauntlet.deb")
    in_root(bare_root, "gauntlet", *grading("from-deb"), "--rerun")
    assert (bare_root / "course/from-deb/gradebook.csv").read_text() == gradebook
    follow_the_first_page("/usr/bin", bare_root)
    for part in (
        "man/man1/gauntlet.1.gz",
        "bash-completion/completions/gauntlet",
        "gauntlet/generators/kit",
    ):
        assert (bare_root / "usr/share" / part).exists()
    in_root(bare_root, "dpkg", "--purge", "gauntlet")
    assert not (bare_root / "usr/lib/gauntlet").exists()


@needs("g++-11", "clang++", "micromamba")
def test_other_toolchains_build_a_judge_that_works():
    assert "Every toolchain" in run(ROOT / "ci/toolchains")
