"""Runs `main(bench)` of each bench_NAME.py, or of those named. --quick only tries them out."""

import importlib
import os
import sys
import tempfile
from pathlib import Path

from measure import Bench


def main() -> int:
    known = sorted(path.stem[len("bench_") :] for path in Path(__file__).parent.glob("bench_*.py"))
    chosen = [name for name in sys.argv[1:] if name != "--quick"] or known
    if not set(chosen) <= set(known):
        print(f"Choose from: {', '.join(known)}", file=sys.stderr)
        return 2
    for name in chosen:
        module = importlib.import_module(f"bench_{name}")
        print(f"\n{name}: {module.__doc__}", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            binary = Path(os.environ["GAUNTLET"]).resolve()
            module.main(Bench(binary, Path(folder), quick="--quick" in sys.argv))
    return 0


if __name__ == "__main__":
    sys.exit(main())
