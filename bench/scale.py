#!/usr/bin/env python3
"""Times gpuquiz on small and large inputs. Memory is that of the largest single process."""

import os
import subprocess
from dataclasses import replace
from pathlib import Path

from tasks import TASKS, literal_case, put, write_bank, write_class, write_exercise
from timing import GPUQUIZ, Command, assert_passes, row, run_measures, seconds, shown

TASK = TASKS[0]
ON_CPU = ["--bank=bank", "--device=cpu", "--json"]


def measure(name: str, words: Command) -> None:
    os.environ["GPUQUIZ_KEEP_WARM"] = "0"  # `time` sees only the command's own children
    elapsed = seconds(["time", "--format=%M", "--output=memory", GPUQUIZ, *words])
    row(name, shown(elapsed), f"{int(Path('memory').read_text()) // 1024} MB")


def check(name: str, case: dict[str, object]) -> None:
    write_exercise(Path("bank"), TASK, [literal_case(TASK, 1), case | {"inspect": False}])
    measure(name, ["check", TASK.name, "--file", put(Path("mine.cl"), TASK.source()), *ON_CPU])


def bank() -> None:
    measure("`verify`, the whole bank", ["verify", "--device=cpu"])
    measure("the same again", ["verify", "--device=cpu"])


def large_case(millions: int) -> dict[str, object]:
    n = millions << 20
    sized = {"in": {"count": n, "random": [-99, 99]}, "out": {"count": n}}
    return {"name": "large", "params": {"n": n}, "buffers": sized}


def buffers() -> None:
    for millions in (1, 4, 16):
        check(f"`check`, two buffers of {millions} million ints", large_case(millions))


def inspected() -> None:
    """CUDA with no card, so that the largest process is the inspector."""
    source = replace(TASK, extension=".cu").source()
    for millions in (1, 4):
        write_exercise(Path("bank"), TASK, [large_case(millions)])
        put(Path(f"bank/answers/{TASK.name}.cu"), source)
        Path(f"bank/answers/{TASK.name}.cl").unlink()
        measure(f"`check` in CUDA, inspecting two buffers of {millions} million ints",
                ["check", TASK.name, "--file", put(Path("mine.cu"), source), *ON_CPU])


def literals() -> None:
    for n in (100_000, 1_000_000):
        check(f"`check`, {n:,} literal values", literal_case(TASK, n))


def classes() -> None:
    write_bank(Path("bank"))
    for size in (300, 3000):
        write_class(Path(f"class{size}"), size)
        grade = ["grade", f"--class=class{size}", f"--out=grades{size}", *ON_CPU]
        measure(f"`grade --class`, {size:,} distinct kernels, all reports", grade)
        assert_passes(size)


def saves() -> None:
    write_bank(Path("bank"))
    file = put(Path("mine.cl"), TASK.source())
    command = [GPUQUIZ, "watch", TASK.name, "--file", str(file), *ON_CPU]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as watching:
        assert watching.stdout
        for save in range(1001):
            assert b'"pass"' in watching.stdout.readline()
            if save in (10, 1000):
                pages = int(Path(f"/proc/{watching.pid}/statm").read_text().split()[1])
                row(f"`watch` itself after {save:,} saves", "", f"{pages / 256:.1f} MB")
            file.write_text(TASK.source())
        watching.terminate()


if __name__ == "__main__":
    run_measures(__doc__, ["input", "time", "memory"], bank, buffers, inspected, literals, classes,
                 saves)
