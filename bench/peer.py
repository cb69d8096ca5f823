#!/usr/bin/env python3
"""Times gpuquiz beside piglit's cl-program-tester, on the same kernels, cases and cores."""

import json
import os
import shutil
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from statistics import fmean, median

from tasks import TASKS, Task, piglit_test, put, write_bank, write_class
from timing import GPUQUIZ, ROOT, assert_passes, row, run_measures, seconds, shown

REPEATS = 5
ON_CPU = ["--bank=bank", "--device=cpu", "--json"]


def peer() -> Path:
    for program in Path("/usr/lib").glob("*/piglit/bin/cl-program-tester"):
        return program
    raise SystemExit("The peer is missing: sudo apt-get install piglit")


def compare(measure: str, theirs: float, ours: float) -> None:
    row(measure, shown(theirs), shown(ours), f"{theirs / ours:.1f}x")


def typical(once: Callable[[Task], float]) -> float:
    """The mean over the tasks of each one's median."""
    return fmean(median(once(task) for _ in range(REPEATS)) for task in TASKS)


def peer_once(task: Task, source: str, statuses: tuple[int, ...] = (0,)) -> float:
    return seconds([peer(), put(Path("peer.cl"), piglit_test(task, source))], statuses)


def check_once(task: Task, source: str, verdicts: tuple[str, ...]) -> float:
    file = put(Path("mine.cl"), source)
    elapsed = seconds([GPUQUIZ, "check", task.name, "--file", file, *ON_CPU], (0, 1))
    assert json.loads(Path("output").read_text())["results"][0]["verdict"] in verdicts
    return elapsed


def classes() -> None:
    write_bank(Path("bank"))
    for size in (30, 200):
        kernels = write_class(Path(f"class{size}"), size)
        tests = [
            str(put(Path(f"peer/{size}-{index}.cl"), piglit_test(task, path.read_text())))
            for index, (task, path) in enumerate(kernels)
        ]
        cores = len(os.sched_getaffinity(0))
        theirs = seconds(["xargs", "-n1", f"-P{cores}", peer()], stdin="\n".join(tests))
        grade = [GPUQUIZ, "grade", "--class", f"class{size}", f"--seed={size}", *ON_CPU]
        shutil.rmtree("cache")
        ours = seconds(grade)
        assert_passes(size)
        compare(f"class of {size} distinct right kernels", theirs, ours)
    compare("the 200 regraded with the same seed", theirs, seconds(grade))
    assert_passes(size)


def save_to_verdict(task: Task) -> float:
    file = put(Path("mine.cl"), task.source())
    command = [GPUQUIZ, "watch", task.name, "--file", str(file), *ON_CPU]
    times = []
    with subprocess.Popen(command, stdout=subprocess.PIPE) as watching:
        assert watching.stdout
        watching.stdout.readline()
        for _ in range(REPEATS):
            time.sleep(0.2)
            start = time.perf_counter()
            file.write_text(task.source())
            line = watching.stdout.readline()
            times.append(time.perf_counter() - start)
            assert json.loads(line)["results"][0]["verdict"] == "pass"
        watching.terminate()
    return median(times)


def single() -> None:
    write_bank(Path("bank"))
    right = typical(lambda task: peer_once(task, task.source()))
    compare("`watch`: save to verdict, right kernel", right, fmean(map(save_to_verdict, TASKS)))
    # The peer passes some of the faults, and may crash on others.
    compare(
        "one `check`, a fault that the inspector finds",
        typical(lambda task: peer_once(task, task.source(task.fault), (0, 1, -6, -11))),
        typical(lambda task: check_once(task, task.source(task.fault), ("race", "out-of-bounds"))),
    )
    compare(
        "one `check`, right kernel",
        right,
        typical(lambda task: check_once(task, task.source(), ("pass",))),
    )
    compare(
        "one `check`, wrong output",
        typical(lambda task: peer_once(task, task.source(task.slip), (1,))),
        typical(lambda task: check_once(task, task.source(task.slip), ("wrong-output",))),
    )


def large_bank() -> None:
    for copy in range(10):
        for folder in ("exercises", "kernels", "answers"):
            shutil.copytree(ROOT / folder, f"bank/{folder}/copy{copy}")
    size = len(list(Path("bank/exercises").rglob("*.json")))
    theirs = typical(lambda task: peer_once(task, task.source()))
    quiz = "copy7/vector/any-loop"
    for words in (["list"], ["show", quiz], ["answer", quiz, "d"]):
        ours = median(seconds([GPUQUIZ, *words, "--bank=bank"]) for _ in range(21))
        compare(f"`{words[0]}` in a bank of {size:,}, against one peer run", theirs, ours)


if __name__ == "__main__":
    run_measures(__doc__, ["measure", "peer", "gpuquiz", "gain"], classes, single, large_bank)
