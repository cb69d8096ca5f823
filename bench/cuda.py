#!/usr/bin/env python3
"""Times CUDA without a card: `watch` beside nvcc, and a class beside the same class in OpenCL C."""

import shutil
from dataclasses import replace
from pathlib import Path

from peer import ON_CPU, compare, in_turns, save_to_verdict
from tasks import Task, put, write_bank, write_class
from timing import GPUQUIZ, assert_passes, run_measures, seconds

SIZE = 200


def compile_only(task: Task) -> float:
    file = put(Path("peer.cu"), replace(task, extension=".cu").source())
    return seconds(["nvcc", "-c", file, "-o", "peer.o"])


def watch() -> None:
    if not shutil.which("nvcc"):
        raise SystemExit("The peer is missing: install NVIDIA's CUDA toolkit")
    write_bank(Path("bank"))
    in_turns(
        "`watch`: save to verdict, against `nvcc -c`",
        compile_only,
        lambda task: save_to_verdict(replace(task, extension=".cu")),
    )


def grade(extension: str) -> float:
    folder = Path(f"class{extension}")
    write_class(folder, SIZE, extension)
    shutil.rmtree("cache", ignore_errors=True)
    elapsed = seconds([GPUQUIZ, "grade", "--class", folder, "--seed=1", *ON_CPU])
    assert_passes(SIZE)
    return elapsed


def classes() -> None:
    write_bank(Path("bank"))
    compare(f"class of {SIZE} distinct right kernels, against OpenCL C", grade(".cl"), grade(".cu"))


if __name__ == "__main__":
    run_measures(__doc__, ["measure", "peer", "CUDA", "gain"], watch, classes)
