"""Each layout of a class's submissions, and archives that are not what they should be."""

import io
import subprocess
import tarfile

import pytest
from classroom import DEADLINE, HALF_RIGHT, PRODUCT, RIGHT, WRONG, Classroom, zipped

from support import needs


@pytest.fixture
def room(gauntlet):
    return Classroom(gauntlet)


def layout(room):
    return room.report()["class"]["layout"]


def test_folders_whose_files_share_a_name_get_their_own_verdicts(room):
    room.hand_in({"007/sum.c": RIGHT, "7/sum.c": WRONG, "Zoë/deep/er/SUM.c": HALF_RIGHT})
    room.hand_in({".DS_Store": "", "007/sum.c~": WRONG, "007/__MACOSX/._sum.c": "", "7/sum.o": ""})
    room.gauntlet.run("grade", "class", "--problem", "sum", "--out", "out")
    assert room.column() == {"007": "100", "7": "0", "Zoë": "50"}
    assert layout(room) == "folders"
    assert not room.notices("007")
    assert all("cases" not in g for result in room.report()["results"] for g in result["groups"])
    assert "cases:" in (room.out / "students/007/report.yaml").read_text()


def test_no_student_is_taken_for_litter(room):
    room.hand_in({"liam.o/sum.c": RIGHT, "ann/sum.c": RIGHT, "stray.o": ""})
    room.grade()
    assert room.column() == {"liam.o": "100", "ann": "100"}
    room.grade_zip(
        {"bo_412_9031_Sum.class": "", "cy_413_9032_sum.c": RIGHT, "cy_413_9033_sum.o": ""}
    )
    assert room.column() == {"bo": "0", "cy": "100"}
    assert room.student("bo")["unsettled"] and not room.notices("cy")


def test_folders_named_for_the_problems_are_no_students(room):
    room.assign(["sum", "product"])
    room.hand_in({"sum/ann.c": RIGHT, "Product/ann.c": PRODUCT})
    assert "sorted by problem" in room.grade(expect=2).stderr


def test_the_number_of_the_lab_is_no_students_id(room):
    room.gauntlet.write("roster.csv", "id,name\n1,Ann\n2,Bob\n3,Cy\n")
    room.hand_in({"lab3-ann/sum.c": RIGHT, "lab3-bob/sum.c": WRONG, "lab3-guest/sum.c": RIGHT})
    room.grade("--roster", "roster.csv")
    assert room.column() == {"1": "100", "2": "0", "3": "0", "lab3-guest": "100"}


def test_a_longer_name_does_not_replace_a_students_own_work(room):
    room.gauntlet.write("roster.csv", "学号,姓名\n001,张三\n002,李四\n")
    room.hand_in({"张三/sum.c": WRONG, "张三丰/sum.c": RIGHT, "李四/sum.c": RIGHT})
    room.grade("--roster", "roster.csv")
    assert room.column() == {"001": "0", "002": "100", "张三丰": "100"}
    assert room.student("001")["unsettled"]


def test_flat_folder(room):
    room.assign(["sum", {"problem": "product", "files": "*q2.*"}])
    room.hand_in({"ann_sum.c": RIGHT, "Ann-Q2.c": PRODUCT, "bob.c": PRODUCT, "notes.pdf": ""})
    done = room.grade()
    assert (room.column(), layout(room)) == ({"Ann": "200", "bob": "100"}, "flat")
    assert "passes its samples" in room.notices("bob")
    assert "'notes.pdf' was not taken" in done.stdout


@needs("javac", "make")
@pytest.mark.unsanitized
def test_programs_of_several_files(room):
    def calling(declaration):
        return declaration + "\n" + RIGHT.replace("a+b", "add(a,b)")

    add = "long add(long a,long b){return a+b;}"
    header = "long add(long,long);"
    java = "public class {} {{ {} public static void main(String[] x) {{ {} }} }}"
    read = "var s = new java.util.Scanner(System.in); int a = s.nextInt(), b = s.nextInt();"
    students = {
        "apart": {"src/main.c": calling('#include "add.h"'), "inc/add.h": header, "src/add.c": add},
        "cased": {"sum.c": calling('#include "ADD.h"'), "add-1.h": add},
        "declared": {"sum.c": calling(header), "add.c": add},
        "made": {
            "sum.c": RIGHT.replace("a+b", "a PLUS b"),
            "Makefile": "sum: sum.c\n\tgcc -DPLUS=+ -o sum sum.c\n",
        },
        "unfinished": {"sum.c": RIGHT, "next.c": "to be done"},
        "draft": {"main.c": RIGHT, "draft.c": "to be done"},
        "twin": {
            "now/Sum.java": java.format("Sum", "", read + "System.out.println(Calc.add(a, b));")
            + f"class Calc {{ static {add} }}",
            "old/Calc.java": "public class Calc {}",
        },
        "python": {
            "main.py": "from lib.calc import add\nprint(add(*map(int, input().split())))",
            "lib/__init__.py": "",
            "lib/calc.py": "def add(a, b): return a + b",
        },
        "java": {
            "Sum.java": java.format("Sum", "", read + "System.out.println(Calc.add(a, b));"),
            "Calc.java": java.format("Calc", "static " + add, ""),
        },
    }
    for student, files in students.items():
        room.hand_in({f"{student}/{name}": text for name, text in files.items()})
    room.grade()
    assert room.column() == dict.fromkeys(students, "100")
    assert [student for student in students if room.notices(student)] == ["unfinished", "twin"]


@needs("git")
def test_cloned_repositories_whose_dates_count_for_nothing(room):
    room.assign(**{**DEADLINE, "deadline": "2001-01-01"})
    room.hand_in({"lab1-octo-cat/src/main.c": RIGHT, "lab1-octo/main.c": WRONG})
    for repository in (room.gauntlet.folder / "class").iterdir():
        subprocess.run(["git", "init", "-q", repository], check=True)
    room.gauntlet.write("roster.csv", "identifier,github_username\n01,octo\n02,octo-cat\n03,kit\n")
    done = room.grade("--roster", "roster.csv")
    assert (room.column(), layout(room)) == ({"01": "0", "02": "100", "03": "0"}, "repositories")
    assert "nobody counts as late" in done.stdout


def test_canvas(room):
    room.assign(**{**DEADLINE, "late": {"percent": 5, "percent_per_day": 10}})
    room.grade_zip(
        {
            "alderrin_LATE_412_9031_sum-1.c": RIGHT,
            "de_la_cruzana_413_9032_lab.zip": zipped({"lab/sum.c": HALF_RIGHT}),
            "陈杉_414_text.html": "<p>sorry</p>",
        }
    )
    assert room.column() == {"alderrin": "95", "de_la_cruzana": "50", "陈杉": "0"}
    assert layout(room) == "canvas"
    assert "Marked late with no time" in room.notices("alderrin")


@pytest.mark.parametrize("joint", ["/", "_/", "_"])
def test_moodle(room, joint):
    name = "{}_assignsubmission_file" + joint + "sum.c"
    room.grade_zip({name.format("Rin Alder_73"): RIGHT, name.format("Al Fir_74"): WRONG})
    assert (room.column(), layout(room)) == ({"Rin Alder": "100", "Al Fir": "0"}, "moodle")


@pytest.mark.parametrize(
    ("rule", "total"), [("last", "80"), ("first", "0"), ("best", "80"), ("last-on-time", "50")]
)
def test_blackboard_and_which_attempt_counts(room, rule, total):
    room.assign(attempt=rule, **DEADLINE)
    head = "Lab_1_r_alder_attempt_2026-03-"
    receipt = (
        "Name: Rin Alder (r_alder)\r\n\r\nFiles:\r\n"
        f"\tOriginal filename: sum.c\r\n\tFilename: {head}06-09-00-00_c7f3\r\n"
    )
    room.grade_zip(
        {
            f"{head}01-09-00-00_sum.c": WRONG,
            f"{head}04-23-59-30_sum.c": HALF_RIGHT,
            f"{head}06-09-00-00_c7f3": RIGHT,
            f"{head}06-09-00-00.txt": receipt,
        }
    )
    assert (room.column(), layout(room)) == ({"r_alder": total}, "blackboard")
    assert room.column("name") == {"r_alder": "Rin Alder"}


def test_brightspace_takes_each_problem_from_the_last_attempt_that_has_it(room):
    room.assign(["sum", "product"], **DEADLINE)
    room.grade_zip(
        {
            "412-9031 - Rin Alder - Mar 4, 2026 908 AM/sum.c": WRONG,
            "412-9031 - Rin Alder - Mar 4, 2026 1108 PM/sum.c": RIGHT,
            "412-9031 - Rin Alder - Mar 5, 2026 1208 AM/product.c": PRODUCT,
            "index.html": "",
        }
    )
    assert (room.column(), layout(room)) == ({"Rin Alder": "190"}, "brightspace")


def test_vpl_has_a_folder_for_each_attempt_and_one_for_its_own_remarks(room):
    room.assign(**DEADLINE)
    room.gauntlet.write(
        "roster.csv", "id,name,team\n0412,Rin Alder,\n0413,Al Fir,\n2,Bo Elm,\n4,Jo Yew,Red 2\n"
    )
    files = {
        "Alder Rin 73 r_alder/2026-03-04-09-08-07/sum.c": RIGHT,
        "Elm Bo 75/2026-03-05-00-08-07/sum.c": RIGHT,
        "Red 2 Group 4/2026-03-04-00-08-07/sum.c": RIGHT,
        "Alder Rin 73 r_alder/2026-03-04-10-08-07/sum.c": WRONG,
        "Alder Rin 73 r_alder/2026-03-04-10-08-07.ceg/execution.txt": RIGHT,
        "Fir Al 74 0413/2026-03-05-00-08-07/sum.c": RIGHT,
        "Report.txt": "Number of users: 2",
    }
    room.grade_zip(files)
    assert (room.column(), layout(room)) == (
        {"Alder Rin": "0", "Elm Bo": "90", "Fir Al": "90", "Red 2": "100"},
        "vpl",
    )
    assert not any(row["remarks"].count("unsettled") for row in room.table())
    room.grade_zip(files, "--roster", "roster.csv")
    assert room.column() == {"0412": "0", "0413": "90", "2": "90", "4": "100"}


def test_work_beside_a_folder_with_a_time_is_not_dropped(room):
    room.grade_zip(
        {"Alder Rin 73/2026-03-04-09-08-07/notes.txt": "", "Alder Rin 73/sum.c": RIGHT}
        | {"Fir Al 74/sum.c": RIGHT}
    )
    assert room.column() == {"Alder Rin 73": "100", "Fir Al 74": "100"}


def test_gradescope_with_a_team(room):
    room.assign(**DEADLINE)
    metadata = """---
submission_11:
  :submitters:
  - {":name": Rin Alder, ":sid": '0412'}
  - :name: Al Fir
    :email: al@example.edu
  :created_at: 2026-03-04 08:00:00.861687000 -08:00
submission_12:
  :submitters:
  - :name: Bo Elm
  :created_at: 2026-03-04 15:59:59.000000000 Z
"""
    files = {"submission_metadata.yml": metadata, "submission_11/sum.c": RIGHT}
    files |= {"submission_12/sum.c": HALF_RIGHT}
    room.grade_zip({f"assignment_5_export/{name}": text for name, text in files.items()})
    assert room.column() == {"Rin Alder": "90", "Al Fir": "90", "Bo Elm": "50"}
    assert layout(room) == "gradescope"


@pytest.mark.parametrize(("encoding", "names"), [("gbk", "张三 郑伟"), ("big5", "許功蓋 陳怡君")])
def test_chaoxing_with_legacy_names_at_every_level(room, encoding, names):
    first, second = names.split()

    def nested(name, source):
        sources = zipped({f"{name}/sum.c": source}, encoding)
        return zipped(
            {f"{name}.zip": zipped({"代.zip": sources, "r.docx": "x"}, encoding)}, encoding
        )

    room.gauntlet.write(
        "roster.csv", f"姓名,學號\r\n{first},001\r\n{second},002\r\n".encode(encoding)
    )
    files = {
        f"lab/001-{first}-5501.zip": nested(first, RIGHT),
        f"lab/002-{second}-001.zip": nested(second, WRONG),
    }
    room.grade_zip(files, "--roster", "roster.csv", encoding=encoding)
    assert (room.column(), layout(room)) == ({"001": "100", "002": "0"}, "chaoxing")
    assert room.column("name") == {"001": first, "002": second}
    assert room.report()["results"][0]["submission"].endswith(f"/代.zip/{first}/sum.c")


@needs("bsdtar")
@pytest.mark.parametrize("extension", ["7z", "tar", "tar.gz", "tar.bz2", "tar.xz", "tar.zst"])
def test_other_kinds_of_archive_are_graded_and_judged(room, extension):
    room.gauntlet.write("作业/sum.c", RIGHT)
    room.hand_in({"bob/sum.c": WRONG})
    archive = f"class/ann.{extension}"
    pack = ["bsdtar", "-caf", archive, "作业"]
    subprocess.run(pack, cwd=room.gauntlet.folder, check=True, env={"LANG": "C.UTF-8"})
    room.grade()
    assert room.column() == {"ann": "100", "bob": "0"}
    assert room.gauntlet.judge("sum", archive)["verdict"] == "AC"


def tar_with_link(target):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        link = tarfile.TarInfo("sum.c")
        link.type, link.linkname = tarfile.SYMTYPE, str(target)
        archive.addfile(link)
    return packed.getvalue()


def test_a_bad_archive_is_refused_for_its_student_alone(room):
    outside = room.gauntlet.folder / "outside.c"
    deep = zipped({"sum.c": RIGHT})
    for _ in range(4):
        deep = zipped({"in.zip": deep})
    room.grade_zip(
        {
            "fine/sum.c": RIGHT,
            "climbs/../../sum.c": RIGHT,
            "absolute/a.zip": zipped({str(outside): RIGHT}),
            "links/a.tar": tar_with_link(room.gauntlet.write("model.c", RIGHT)),
            "deep/a.zip": deep,
            "many/a.zip": zipped({f"{number}/": "" for number in range(10001)}),
            "cut/a.zip": zipped({"sum.c": RIGHT})[:60],
        }
    )
    reasons = {"climbs": "points outside", "absolute": "points outside", "links": "is a link"}
    reasons |= {
        "deep": "more than 4 archives",
        "many": "10000 entries",
        "cut": "cannot be unpacked",
    }
    assert room.column() == {"fine": "100"} | dict.fromkeys(reasons, "0")
    for student, reason in reasons.items():
        assert reason in room.notices(student)
        assert room.student(student)["unsettled"]
    assert not outside.exists()


@pytest.mark.full
def test_an_archive_that_unpacks_to_too_much(room):
    zeros = bytes(257 << 20)
    room.grade_zip({"fine/sum.c": RIGHT, "a/a.zip": zipped({"sum.c": zeros}), "b/sum.c": zeros})
    assert room.column() == {"fine": "100", "a": "0", "b": "0"}
    assert "256 MiB" in room.notices("a")
    assert "256 MiB" in room.notices("b")


def test_a_link_to_another_students_work_is_not_followed(room):
    room.hand_in({"ann/sum.c": RIGHT, "bob/readme": ""})
    (room.gauntlet.folder / "class/bob/sum.c").symlink_to("../ann/sum.c")
    room.grade()
    assert room.column() == {"ann": "100", "bob": "0"}
    assert "is a link" in room.notices("bob")


def test_the_teachers_own_files_are_nobodys_work(room):
    room.gauntlet.write("ann/sum.c", RIGHT)
    room.gauntlet.write("product/sum.c", WRONG)
    for _ in range(2):
        room.grade(source=".")
        assert room.column() == {"ann": "100", "product": "0"}


@pytest.mark.unsanitized
def test_a_cpp_main_with_a_c_helper(room):
    helper = RIGHT.replace("int main", "int add").replace("a+b);", "a+b);return 0;")
    for main in ("ann/main.cpp", "bob/sum.cpp"):
        room.hand_in({main: 'extern "C" int add();\nint main() { add(); }'})
    room.hand_in({"ann/add.c": helper, "bob/add.c": helper})
    room.grade()
    assert room.column() == {"ann": "100", "bob": "100"}


def test_a_choice_for_one_problem_hides_no_doubt_about_another(room):
    choice = {"student": "Rin Alder", "problem": "product", "file": "product.c"}
    room.assign(["sum", "product"], **DEADLINE, choices=[choice])
    first, last = (f"412-9031 - Rin Alder - Mar 4, 2026 908 {half}" for half in ("AM", "PM"))
    room.grade_zip(
        {
            f"{first}/sum.c": WRONG,
            f"{last}/a/sum.c": RIGHT,
            f"{last}/b/sum.c": RIGHT + "\n",
            f"{last}/product.c": PRODUCT,
        }
    )
    assert "More than one file is named for it" in room.notices("Rin Alder")


def test_a_choice_for_one_problem_hides_no_ungraded_program(room):
    choice = {"student": "ann", "problem": "product", "file": "new/product.c"}
    room.assign(["sum", "product"], choices=[choice])
    room.hand_in({"ann/sum.c": HALF_RIGHT, "ann/solution.c": WRONG})
    room.hand_in({"ann/new/product.c": PRODUCT, "ann/old/product.c": HALF_RIGHT})
    room.grade()
    assert room.notices("ann") == "Not graded: solution.c"


def test_a_source_that_notepad_named_as_text(room):
    first, last = (f"L_ann_attempt_2026-03-0{day}-09-00-00" for day in (3, 4))
    room.grade_zip({f"{first}_main.c": WRONG, f"{last}_main.c.txt": RIGHT})
    assert room.column() == {"ann": "100"}
