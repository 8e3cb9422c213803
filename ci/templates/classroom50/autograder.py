"""Classroom 50 runs this in the student's checkout. Gauntlet writes result.json there."""

import subprocess
import sys
import tempfile
from pathlib import Path


def main() -> int:
    bundle = Path(__file__).resolve().parent / "gauntlet"
    if (bundle / "install-packages").is_file():
        subprocess.run(["bash", bundle / "install-packages"], check=True)
    with tempfile.TemporaryDirectory() as tool:
        unpack = ["tar", "-xzf", f"{bundle}/gauntlet.tar.gz", "-C", tool, "--strip-components=1"]
        subprocess.run(unpack, check=True)
        grade = [f"{tool}/bin/gauntlet", "ci", "--service", "classroom50"]
        code = subprocess.call([*grade, "--assignment", f"{bundle}/assignment.yaml"])
    if not Path("result.json").is_file():
        print("Gauntlet gave no grade. Classroom 50 shows that as 0/0, which is not a score.")
        return code or 3
    return code


if __name__ == "__main__":
    sys.exit(main())
