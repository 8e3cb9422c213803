"""Helpers for the tests that grade a class. Every student in them is made up."""

import csv
import io
import zipfile

import yaml

from support import SUM_C

RIGHT = SUM_C
WRONG = SUM_C.replace("a+b", "a-b")
HALF_RIGHT = SUM_C.replace("a+b", "11L")
PRODUCT = SUM_C.replace("a+b", "a*b")

DEADLINE = {
    "time_zone": "Asia/Shanghai",
    "deadline": "2026-03-04 23:59",
    "late": {"percent_per_day": 10},
}


def zipped(files, encoding="utf-8"):
    """The bytes of a zip. In a legacy encoding, names are stored as Windows stores them."""

    class LegacyName(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):  # noqa: N802 - zipfile has no public way
            return self.filename.encode(encoding), self.flag_bits

    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name) if encoding == "utf-8" else LegacyName(name)
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


class Classroom:
    """The problems `sum` and `product`, an assignment on them, and what grading left in out/."""

    def __init__(self, gauntlet):
        self.gauntlet = gauntlet
        self.out = gauntlet.folder / "out"
        gauntlet.sum_problem()
        gauntlet.plain_problem([("3 4\n", "12\n")], "product")
        self.assign()

    def assign(self, problems=("sum",), **keys):
        document = {"format": "gauntlet-assignment/1", "problems": list(problems), **keys}
        self.gauntlet.write("assignment.yaml", yaml.safe_dump(document, sort_keys=False))

    def hand_in(self, files):
        for name, content in files.items():
            self.gauntlet.write(f"class/{name}", content)

    def command(self, *options, source="class", out="out"):
        return ["grade", source, "--assignment", "assignment.yaml", "--out", out, *options]

    def grade(self, *options, source="class", out="out", explain=False, **run_options):
        quick = () if explain else ("--no-explain",)
        command = self.command(*quick, *options, source=source, out=out)
        return self.gauntlet.run(*command, **run_options)

    def grade_zip(self, files, *options, encoding="utf-8"):
        self.gauntlet.write("download.zip", zipped(files, encoding))
        return self.grade(*options, source="download.zip")

    def report(self):
        return yaml.safe_load((self.out / "report.yaml").read_bytes())

    def table(self, name="gradebook.csv", delimiter=","):
        with (self.out / name).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file, delimiter=delimiter))

    def column(self, title="total"):
        return {row["student"]: row[title] for row in self.table()}

    def student(self, identity):
        return next(one for one in self.report()["class"]["students"] if one["id"] == identity)

    def notices(self, identity):
        return "\n".join(notice["text"] for notice in self.student(identity).get("notices", []))
