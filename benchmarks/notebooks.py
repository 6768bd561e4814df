"""Each notebook's slowest cell, and its kernel's peak memory (Linux). Compile first.

A student's copy makes them wait only for Run All: a box shows a progress bar as it works. The
teacher's copy does every box's work in its cell, so its slowest cell is the longest such bar.
"""

import sys
import tempfile
from datetime import datetime
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from cardlib.paths import shipped

PEAK = "import resource; print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)"


def measure(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell(PEAK))
    with tempfile.TemporaryDirectory() as folder:
        NotebookClient(notebook, kernel_name="python3", timeout=600).execute(cwd=folder)
    seconds = []
    for cell in notebook.cells:
        if times := cell.metadata.get("execution"):
            began, ended = (times[f"iopub.status.{state}"] for state in ("busy", "idle"))
            seconds.append(
                (datetime.fromisoformat(ended) - datetime.fromisoformat(began)).total_seconds()
            )
    megabytes = int(notebook.cells[-1].outputs[0].text) / 1_000
    name = f"{path.parent.name}/{path.stem}"
    print(f"{name:42} {max(seconds):5.1f} s {sum(seconds):5.1f} s in all {megabytes:5.0f} MB")


if __name__ == "__main__":
    for path in sorted(shipped("notebooks").rglob(f"{''.join(sys.argv[1:])}*.ipynb")):
        if ".ipynb_checkpoints" not in path.parts:
            measure(path)
