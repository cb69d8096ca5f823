#!/usr/bin/env python3
"""Times a class on a GPU, against one gpuquiz process for each submission."""

import os
from pathlib import Path

from tasks import write_bank, write_class
from timing import GPUQUIZ, assert_passes, row, run_measures, seconds, shown

SIZE = 200


def gpu_class() -> None:
    write_bank(Path("bank"))
    jobs = len(os.sched_getaffinity(0))
    options = ["--bank=bank", "--device=gpu", "--json"]
    singles = "\n".join(
        f"{task.name} --file={path}" for task, path in write_class(Path("apart"), SIZE)
    )
    apart = seconds(["xargs", "-L1", f"-P{jobs}", GPUQUIZ, "check", *options], stdin=singles)
    write_class(Path("together"), SIZE)
    together = seconds([GPUQUIZ, "grade", "--class=together", f"--jobs={jobs}", *options])
    assert_passes(SIZE)
    row(str(jobs), shown(apart), shown(together), f"{apart / together:.1f}x")


if __name__ == "__main__":
    run_measures(__doc__, ["jobs", "a process each", "`grade --class`", "gain"], gpu_class)
