"""How long the desk takes to read and show 300 hand-ins, against 30. In proportion is 10.

python benchmarks/desk.py
"""

import sys
from pathlib import Path
from time import process_time

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from cardlib.lessons import Collector, collect
from cardlib.lessons.collecting import open_files
from cardlib.lessons.desk.collector import EXAMPLES
from cardlib.zips import zipped


def classes(count: int) -> list[tuple[str, bytes]]:
    """One ZIP of the thirty examples, copied under other names."""
    files = [
        (f"{copy}/{each.file}", each.data.replace(b"Student ", b"Student %d-" % copy))
        for copy in range(count)
        for each in open_files(EXAMPLES)
    ]
    return [("class.zip", zipped(files))]


def on_the_desk(files: list[tuple[str, bytes]]) -> None:
    Collector().receive(files)


def main() -> None:
    for name, read in (("collect", collect), ("the desk", on_the_desk)):
        seconds = []
        for files in (classes(1), classes(10)):
            tries = []
            for _ in range(3):
                start = process_time()
                read(files)
                tries.append(process_time() - start)
            seconds.append(min(tries))
        few, many = seconds
        print(f"{name}: 30 in {few:.2f} s, 300 in {many:.2f} s, which is {many / few:.1f} times")


if __name__ == "__main__":
    main()
