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


def in_turns(measure: str, theirs: Callable[[Task], float], ours: Callable[[Task], float]) -> None:
    """The mean over the tasks of each one's median. Taking turns evens out the machine's drift."""
    pairs = [[(theirs(task), ours(task)) for _ in range(REPEATS)] for task in TASKS]
    compare(measure, *(fmean(median(p[side] for p in runs) for runs in pairs) for side in (0, 1)))


def peer_once(task: Task, source: str, statuses: tuple[int, ...] = (0,)) -> float:
    return seconds([peer(), put(Path("peer.cl"), piglit_test(task, source))], statuses)


def peer_passing(task: Task) -> float:
    return peer_once(task, task.source())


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
    file = put(Path(f"mine{task.extension}"), task.source())
    command = [GPUQUIZ, "watch", task.name, "--file", str(file), *ON_CPU]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as watching:
        assert watching.stdout
        watching.stdout.readline()
        time.sleep(0.2)
        start = time.perf_counter()
        file.write_text(task.source())
        line = watching.stdout.readline()
        elapsed = time.perf_counter() - start
        watching.terminate()
    assert json.loads(line)["results"][0]["verdict"] == "pass"
    return elapsed


def single() -> None:
    write_bank(Path("bank"))
    in_turns("`watch`: save to verdict, right kernel", peer_passing, save_to_verdict)
    # The peer passes some of the faults, and may crash on others.
    in_turns(
        "one `check`, a fault that the inspector finds",
        lambda task: peer_once(task, task.source(task.fault), (0, 1, -6, -11)),
        lambda task: check_once(task, task.source(task.fault), ("race", "out-of-bounds")),
    )
    in_turns(
        "one `check`, right kernel",
        peer_passing,
        lambda task: check_once(task, task.source(), ("pass",)),
    )
    in_turns(
        "one `check`, wrong output",
        lambda task: peer_once(task, task.source(task.slip), (1,)),
        lambda task: check_once(task, task.source(task.slip), ("wrong-output",)),
    )


def first_check() -> None:
    write_bank(Path("bank"))
    os.environ["GPUQUIZ_KEEP_WARM"] = "0"
    in_turns(
        "a first `check`, right kernel, no compiler loaded",
        peer_passing,
        lambda task: check_once(task, task.source(), ("pass",)),
    )
    del os.environ["GPUQUIZ_KEEP_WARM"]


def large_bank() -> None:
    size = copies = 0
    while size < 1200:
        copies += 1
        for folder in ("exercises", "kernels", "answers"):
            shutil.copytree(ROOT / folder, f"bank/{folder}/copy{copies}")
        size = len(list(Path("bank/exercises").rglob("*.json")))
    quiz = f"copy{copies}/vector/any-loop"
    for words in (["list"], ["show", quiz], ["answer", quiz, "d"]):
        in_turns(
            f"`{words[0]}` in a bank of {size:,}, against one peer run",
            peer_passing,
            lambda _: seconds([GPUQUIZ, *words, "--bank=bank"]),
        )


if __name__ == "__main__":
    run_measures(__doc__, ["measure", "peer", "gpuquiz", "gain"], classes, single, first_check,
                 large_bank)
