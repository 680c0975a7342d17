"""Every command, page view and function of the HMM library, on homes of several sizes. Linux only.

python -m benchmarks.width [--sizes day year] [--parts files library] [--rows replay] [--write docs/speed.md]
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import Cost
from benchmarks.width import commands, daemon, library
from benchmarks.width.sizes import SIZES, Subject

PARTS = {
    "files": commands.on_files,
    "journal": commands.on_journal,
    "daemon": daemon.costs,
    "library": library.costs,
}


def cell(cost: Cost) -> str:
    seconds, megabytes = cost
    milliseconds = float(f"{seconds * 1000:.2g}")
    time = f"{seconds:.1f} s" if milliseconds >= 1000 else f"{milliseconds:g} ms"
    return f"{time}, {megabytes:.0f} MB"


def write_cell(page: Path, row: str, size: str, text: str) -> None:
    """The page's tables have a column for each of SIZES, in order."""
    lines = page.read_text().split("\n")
    (number,) = [number for number, line in enumerate(lines) if line.startswith(f"| {row} |")]
    cells = lines[number].split("|")
    cells[2 + list(SIZES).index(size)] = f" {text} "
    lines[number] = "|".join(cells)
    page.write_text("\n".join(lines))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=list(SIZES))
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument(
        "--rows", nargs="+", default=[""], help="only those with any of these words; never the daemon's"
    )
    parser.add_argument("--write", type=Path, metavar="PAGE", help="put each figure in its cell there")
    chosen = parser.parse_args()
    for size in chosen.sizes:
        with TemporaryDirectory() as folder:
            subject = Subject(Path(folder), *SIZES[size], chosen.rows)
            for part in (part for part in PARTS if part in chosen.parts):
                for row, cost in PARTS[part](subject):
                    print(f"{size}: {row}: {cell(cost)}", flush=True)
                    if chosen.write:
                        write_cell(chosen.write, row, size, cell(cost))


if __name__ == "__main__":
    main()
