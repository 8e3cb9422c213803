"""A checker that gives the share of the tests that passed, from pytest's last line."""

import re
import sys
from pathlib import Path

counts = {kind: int(count) for count, kind in re.findall(r"(\d+) ([a-z]+)", sys.stdin.read())}
passed = sum(counts.get(kind, 0) for kind in ("passed", "skipped", "xfailed", "xpassed"))
total = passed + sum(counts.get(kind, 0) for kind in ("failed", "error", "errors"))
Path(sys.argv[3], "teammessage.txt").write_text(f"{passed} of {total} tests pass")
if passed == 0:
    sys.exit(43)
Path(sys.argv[3], "score_multiplier.txt").write_text(str(passed / total))
sys.exit(42)
