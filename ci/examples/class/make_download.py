#!/usr/bin/env python3
"""Packs the made-up class as Canvas would: make_download.py submissions.zip"""

import csv
import io
import itertools
import re
import sys
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
LATE = {"cedaromar", "larchmei"}


def canvas_ids() -> dict[str, str]:
    """Each student's Canvas id, by the form of their name that Canvas puts in file names."""
    with (HERE / "canvas-gradebook.csv").open(encoding="utf-8", newline="") as gradebook:
        rows = csv.DictReader(gradebook)
        return {re.sub(r"\W", "", row["Student"].lower()): row["ID"] for row in rows}


def upload(path: Path) -> tuple[str, bytes]:
    """A file as it is, and a folder as a zip."""
    if path.is_file():
        return path.name, path.read_bytes()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for file in sorted(path.rglob("*")):
            archive.write(file, file.relative_to(path.parent))
    return f"{path.name}.zip", packed.getvalue()


def main(target: str) -> None:
    ids = canvas_ids()
    attachments = itertools.count(9001)
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as download:
        for student in sorted((HERE / "submissions").iterdir()):
            owner = student.name + ("_LATE" if student.name in LATE else "")
            for name, content in map(upload, sorted(student.iterdir())):
                entry = f"{owner}_{ids[student.name]}_{next(attachments)}_{name}"
                download.writestr(entry, content)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
