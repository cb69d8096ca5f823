#!/usr/bin/env python3
"""Compares gpuquiz's verdicts on the CUDA corpus with an NVIDIA card and compute-sanitizer.

    bench/sanitizer.py judge verdicts.json    needs a build of gpuquiz, and no card
    bench/sanitizer.py card verdicts.json     needs nvcc, a card and compute-sanitizer

`judge` records each kernel's verdict, and the inputs and outputs of its inspected cases. `card`
builds each kernel with nvcc and replays those cases through the driver API. It does so in a process
of its own (`replay`), since a fault on the card ruins the whole context.
"""

import argparse
import ctypes
import json
import os
import re
import struct
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
BANK = ROOT / "tests/corpus/bank"
FORMATS = {"uchar": "B", "short": "h", "int": "i", "uint": "I", "float": "f"}
TOOLS = ["memcheck", "racecheck", "initcheck", "synccheck"]
LIKELY_TOOL = {"race": "racecheck", "uninitialized": "initcheck", "divergence": "synccheck"}
NOT_RUN = ["timeout", "build-error", "over-budget"]
REPORTED = 99  # compute-sanitizer's exit status when it has found something
Json = dict[str, Any]


@dataclass
class Kernel:
    path: str  # below the bank's answers
    exercise: str
    label: str  # the verdict that its name promises
    verdict: str
    cases: list[Json]


@dataclass
class Outcome:
    right_output: bool
    found_by: str = ""


def size(expression: int | str, params: dict[str, int]) -> int:
    """Evaluates a size of the corpus's own definitions."""
    names = {"ceil_div": lambda a, b: -(-a // b), "round_up": lambda a, b: -(-a // b) * b}
    return int(eval(str(expression).replace("/", "//"), {"__builtins__": names}, dict(params)))


def plan_buffer(spec: Json, shown: str) -> Json:
    """`shown` is the buffer after the run. It is empty for a scratch buffer."""
    number = float if spec["type"] == "float" else int
    words = shown.split()
    count = len(words) or spec["count"]
    end = [number(word) for word in words if word != "unwritten"]
    start = [spec["fill"]] * count if "fill" in spec else [] if spec.get("output") else end
    return {
        "format": FORMATS[spec["type"]],
        "count": count,
        "start": start,
        "expect": end if spec.get("output") else [],
        "any_order": spec.get("order") == "any",
        "tolerance": spec.get("tolerance", {}).get("abs", 0),
    }


def plan_case(definition: Json, case: Json, shown: dict[str, str]) -> Json:
    params = definition.get("params", {}) | case.get("params", {})
    (launch,) = definition["launches"]
    block = [size(each, params) for each in launch["local"]]
    grid = [size(each, params) // width for each, width in zip(launch["global"], block)]
    args: list[str | list[int]] = []
    shared = 0
    for arg in launch["args"]:
        if isinstance(arg, str):
            args.append(arg)
        elif "local_bytes" in arg:
            shared += size(arg["local_bytes"], params)
        else:
            args.append(arg.get("int3") or [size(arg["int"], params)])
    return {
        "shape": (grid + [1, 1])[:3] + (block + [1, 1])[:3] + [shared],
        "args": args,
        "defines": [f"-D{k}={size(v, params)}" for k, v in definition.get("defines", {}).items()],
        "buffers": {k: plan_buffer(v, shown.get(k, "")) for k, v in definition["buffers"].items()},
    }


def ask(gpuquiz: Path, command: str, exercise: str, file: Path) -> Json:
    options = ["--json", "--device=cpu", "--seed=1", f"--bank={BANK}", f"--file={file}"]
    done = subprocess.run([gpuquiz, command, exercise, *options], stdout=subprocess.PIPE)
    result: Json = json.loads(done.stdout)["results"][0]
    return result


def plan_cases(gpuquiz: Path, exercise: str, file: Path) -> list[Json]:
    definition = json.loads((BANK / f"exercises/{exercise}.json").read_text())
    results = ask(gpuquiz, "run", exercise, file)["cases"]
    return [
        plan_case(definition, case, result["buffers"])
        for case, result in zip(definition.get("cases", [{}]), results, strict=True)
        if case.get("inspect", True)
    ]


def judge(gpuquiz: Path, verdicts: Path) -> None:
    answers = BANK / "answers"
    references = {
        str(file.relative_to(answers).with_suffix("")): file for file in answers.glob("*/*.cu")
    }
    # A passing kernel's output is the reference's, within the exercise's tolerance.
    cases = {name: plan_cases(gpuquiz, name, file) for name, file in references.items()}

    def one(file: Path) -> Json:
        path = str(file.relative_to(answers))
        exercise = path.split(".")[0]
        label = file.name.split("--")[0] if "--" in file.name else "pass"
        verdict = ask(gpuquiz, "check", exercise, file)["verdict"]
        return asdict(Kernel(path, exercise, label, verdict, cases[exercise]))

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        verdicts.write_text(json.dumps(list(pool.map(one, sorted(answers.rglob("*.cu"))))))


class Card:
    def __init__(self) -> None:
        self.driver = ctypes.CDLL("libcuda.so.1")
        context = ctypes.c_void_p()
        self.call("cuInit", 0)
        self.call("cuDevicePrimaryCtxRetain", ctypes.byref(context), 0)
        self.call("cuCtxSetCurrent", context)

    def call(self, name: str, *args: object) -> None:
        if status := getattr(self.driver, name)(*args):
            raise RuntimeError(f"{name} gave error {status}")

    def load(self, cubin: Path) -> ctypes.c_void_p:
        """Gives the file's one kernel, whose name may be mangled."""
        module, function = ctypes.c_void_p(), ctypes.c_void_p()
        self.call("cuModuleLoad", ctypes.byref(module), bytes(cubin))
        self.call("cuModuleEnumerateFunctions", ctypes.byref(function), 1, module)
        self.call("cuFuncLoad", function)
        return function

    def upload(self, buffer: Json, clear: bool) -> ctypes.c_uint64:
        address = ctypes.c_uint64()
        length = ctypes.c_size_t(buffer["count"] * struct.calcsize(buffer["format"]))
        self.call("cuMemAlloc_v2", ctypes.byref(address), length)
        if start := buffer["start"] or [0] * buffer["count"] * clear:
            data = struct.pack(f"{len(start)}{buffer['format']}", *start)
            self.call("cuMemcpyHtoD_v2", address, data, length)
        return address

    def holds_expected(self, buffer: Json, address: ctypes.c_uint64) -> bool:
        layout = struct.Struct(f"{len(buffer['expect'])}{buffer['format']}")
        data = ctypes.create_string_buffer(layout.size)
        self.call("cuMemcpyDtoH_v2", data, address, ctypes.c_size_t(layout.size))
        got, wanted = layout.unpack(data.raw), layout.unpack(layout.pack(*buffer["expect"]))
        pairs = zip(sorted(got), sorted(wanted)) if buffer["any_order"] else zip(got, wanted)
        return all(abs(a - b) <= buffer["tolerance"] for a, b in pairs)

    def run(self, cubin: Path, case: Json, clear: bool) -> bool:
        buffers = case["buffers"]
        addresses = {name: self.upload(buffer, clear) for name, buffer in buffers.items()}
        values = [
            addresses[arg] if isinstance(arg, str) else (ctypes.c_int * len(arg))(*arg)
            for arg in case["args"]
        ]
        pointers = (ctypes.c_void_p * len(values))(*map(ctypes.addressof, values))
        self.call("cuLaunchKernel", self.load(cubin), *case["shape"], None, pointers, None)
        self.call("cuCtxSynchronize")
        outputs = [name for name, buffer in buffers.items() if buffer["expect"]]
        return all([self.holds_expected(buffers[name], addresses[name]) for name in outputs])


def replay(cubins: list[Path], clear: bool) -> None:
    """Prints the name of each cubin whose outputs are right."""
    card = Card()
    for cubin in cubins:
        cases = json.loads(cubin.with_suffix(".json").read_text())
        if all([card.run(cubin, case, clear) for case in cases]):
            print(cubin, flush=True)


def cubin_of(kernel: Kernel, folder: Path) -> Path:
    return (folder / kernel.path.replace("/", "_")).with_suffix(".cubin")


def build(kernel: Kernel, folder: Path, arch: str) -> None:
    cubin = cubin_of(kernel, folder)
    cubin.with_suffix(".json").write_text(json.dumps(kernel.cases))
    options = ["-cubin", "-w", "-lineinfo", f"-arch={arch}", *kernel.cases[0]["defines"]]
    subprocess.run(["nvcc", *options, "-o", cubin, BANK / "answers" / kernel.path], check=True)


def start(cubins: list[Path], tool: str = "") -> subprocess.CompletedProcess[str]:
    # Outputs start as zeros, as fresh memory usually does. initcheck must see them unwritten.
    command = [sys.executable, __file__, "replay", *map(str, cubins)]
    if tool:
        sanitizer = ["compute-sanitizer", f"--tool={tool}", f"--error-exitcode={REPORTED}"]
        command = sanitizer + command + ["--unwritten"] * (tool == "initcheck")
    return subprocess.run(["timeout", "-k", "2", "40", *command], capture_output=True, text=True)


def reports(cubins: list[Path], tool: str) -> bool:
    done = start(cubins, tool)
    if done.returncode != REPORTED and not re.search(r"SUMMARY: \d+", done.stdout):
        print(f"{tool} did not finish {cubins[0].name}: {done.stdout}", file=sys.stderr)
    return done.returncode == REPORTED


def try_faulty(kernel: Kernel, folder: Path) -> Outcome:
    cubins = [cubin_of(kernel, folder)]
    tools = sorted(TOOLS, key=lambda tool: tool != LIKELY_TOOL.get(kernel.label))
    right_output = bool(start(cubins).stdout)
    outcome = Outcome(right_output, next((tool for tool in tools if reports(cubins, tool)), ""))
    print(kernel.path, outcome, file=sys.stderr, flush=True)
    return outcome


def check_right(kernels: list[Kernel], folder: Path) -> None:
    done = start([cubin_of(kernel, folder) for kernel in kernels])
    wrong = [k.path for k in kernels if str(cubin_of(k, folder)) not in done.stdout.splitlines()]
    passed = sum(kernel.verdict == "pass" for kernel in kernels)
    print(f"Of {len(kernels)} right kernels, gpuquiz passes {passed}, and the card gives", end=" ")
    print(f"the inspector's outputs for {len(kernels) - len(wrong)}.", *wrong, done.stderr)
    # The tools must be silent on the references, or their reports would mean nothing.
    references = [cubin_of(k, folder) for k in kernels if k.path == f"{k.exercise}.cu"]
    if noisy := [tool for tool in TOOLS if reports(references, tool)]:
        raise SystemExit(f"The references do not satisfy {noisy}")


def print_table(rows: list[tuple[Kernel, Outcome]]) -> None:
    print("| fault | kernels | gpuquiz finds | right output on the card ", end="")
    print("| compute-sanitizer finds | right output, and no report |")
    print("| --- " * 6 + "|")
    for label in sorted({kernel.label for kernel, _ in rows}) + ["all"]:
        chosen = [row for row in rows if label in (row[0].label, "all")]
        counts = [
            len(chosen),
            sum(kernel.verdict == kernel.label for kernel, _ in chosen),
            sum(outcome.right_output for _, outcome in chosen),
            sum(bool(outcome.found_by) for _, outcome in chosen),
            sum(outcome.right_output and not outcome.found_by for _, outcome in chosen),
        ]
        print(f"| {label} | {' | '.join(map(str, counts))} |")


def compare(verdicts: Path, arch: str) -> None:
    kernels = [Kernel(**each) for each in json.loads(verdicts.read_text())]
    kernels = [kernel for kernel in kernels if kernel.label not in NOT_RUN]
    faulty = [kernel for kernel in kernels if kernel.label != "pass"]
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor(os.cpu_count()) as pool:
        folder = Path(name)
        list(pool.map(lambda kernel: build(kernel, folder, arch), kernels))
        check_right([kernel for kernel in kernels if kernel.label == "pass"], folder)
        print_table(list(zip(faulty, pool.map(lambda k: try_faulty(k, folder), faulty))))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("step", choices=["judge", "card", "replay"])
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--gpuquiz", type=Path, default=ROOT / "build/gpuquiz")
    parser.add_argument("--arch", default="sm_90", help="the card's architecture, for nvcc")
    parser.add_argument("--unwritten", action="store_true", help="replay: do not clear outputs")
    options = parser.parse_args()
    if options.step == "judge":
        judge(options.gpuquiz, options.files[0])
    elif options.step == "card":
        compare(options.files[0], options.arch)
    else:
        replay(options.files, not options.unwritten)


if __name__ == "__main__":
    main()
