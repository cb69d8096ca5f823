#!/usr/bin/env python3
"""Times CUDA without a card: `watch` beside nvcc, and a class beside the same class in OpenCL C."""

import shutil
from dataclasses import replace
from pathlib import Path

from peer import ON_CPU, compare, in_turns, save_to_verdict
from tasks import Task, put, write_bank, write_class
from timing import GPUQUIZ, assert_passes, run_measures, seconds

SIZE = 200
HOMEWORK = """
#include <iostream>
#include <vector>
int main()
{
    std::vector<int> values(64);
    int *buffer;
    cudaMalloc(&buffer, 256);
    k<<<1, 64>>>(buffer, buffer, 64);
    cudaMemcpy(values.data(), buffer, 256, cudaMemcpyDeviceToHost);
    std::cout << values[0] << std::endl;
}
"""


def compile_only(task: Task) -> float:
    file = put(Path("peer.cu"), task.source())
    return seconds(["nvcc", "-c", file, "-o", "peer.o"])


def beside_nvcc(name: str, host_code: str) -> None:
    in_turns(
        f"`watch`: {name}, against `nvcc -c`",
        lambda task: compile_only(replace(task, extension=".cu", host_code=host_code)),
        lambda task: save_to_verdict(replace(task, extension=".cu", host_code=host_code)),
    )


def watch() -> None:
    if not shutil.which("nvcc"):
        raise SystemExit("The peer is missing: install NVIDIA's CUDA toolkit")
    write_bank(Path("bank"))
    beside_nvcc("save to verdict", "")
    beside_nvcc("the same with `<iostream>` and a `main`", HOMEWORK)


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
