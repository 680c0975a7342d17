"""Every command, page view and function of the HMM library, on homes of several sizes. Linux only.

python -m benchmarks.width [--sizes day year decade mansion] [--parts files journal daemon library]
"""

import argparse
import sys
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.width import commands, daemon, library
from benchmarks.width.sizes import SIZES, Cost, Subject

PARTS = {
    "files": commands.on_files,
    "journal": commands.on_journal,
    "daemon": daemon.costs,
    "library": library.costs,
}


def cell(cost: Cost | None) -> str:
    if not cost:
        return ""
    seconds, megabytes = cost
    time = f"{seconds:.1f} s" if seconds >= 1 else f"{float(f'{seconds * 1000:.2g}'):g} ms"
    return f"{time}, {megabytes:.0f} MB"


def print_table(title: str, rows: dict[str, dict[str, Cost]], sizes: list[str]) -> None:
    print(f"\n| {title} | {' | '.join(sizes)} |\n|---|{'--:|' * len(sizes)}")
    for name, costs in rows.items():
        print(f"| {name} | {' | '.join(cell(costs.get(size)) for size in sizes)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=list(SIZES))
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--skip", nargs="+", default=[], help="leave out commands by words in their rows")
    chosen = parser.parse_args()
    tables = {part: defaultdict(dict) for part in PARTS if part in chosen.parts}
    for size in chosen.sizes:
        with TemporaryDirectory() as folder:
            subject = Subject(Path(folder), *SIZES[size], chosen.skip)
            for part, rows in tables.items():
                for name, cost in PARTS[part](subject):
                    rows[name][size] = cost
                    print(f"{size}: {name}: {cell(cost)}", file=sys.stderr)
    for part, rows in tables.items():
        print_table(part, rows, chosen.sizes)


if __name__ == "__main__":
    main()
