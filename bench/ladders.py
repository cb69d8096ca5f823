#!/usr/bin/env python3
"""Times the starter and the solution of each step of the three ladders, on a GPU."""

import argparse
import json
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from timing import GPUQUIZ, ROOT, row

LARGE = {
    "reduce-ladder": {"n": 1 << 25},
    "transpose-ladder": {"width": 4096, "height": 4096},
    "product-ladder": {"rows": 2048, "inner": 2048, "columns": 2048},
}


def write_bank(bank: Path) -> list[str]:
    """Copies the ladders, adds a large case to each step, and returns the steps' ids."""
    steps = []
    for topic, params in LARGE.items():
        for folder in ("exercises", "kernels", "answers"):
            shutil.copytree(ROOT / folder / topic, bank / folder / topic)
        for path in sorted((bank / "exercises" / topic).glob("*.json")):
            definition = json.loads(path.read_text())
            if definition["kind"] == "code":
                # The starter exceeds the budget, and `bench` times only a kernel that passes.
                del definition["budget"]
                definition["cases"].append({"name": "large", "params": params, "inspect": False})
                path.write_text(json.dumps(definition))
                steps.append(f"{topic}/{path.stem}")
    order = json.loads((ROOT / "course.json").read_text())["order"]
    return sorted(steps, key=lambda step: order.index(step) if step in order else len(order))


def measure(bank: Path, device: str, step: str) -> list[str]:
    cells = [f"`{step}`"]
    for extension in ("cl", "cu"):
        starter = bank / "kernels" / f"{step}.{extension}"
        options = [f"--bank={bank}", f"--file={starter}", f"--device={device}", "--json"]
        options.append("--language=" + ("cuda" if extension == "cu" else "opencl"))
        done = subprocess.run([GPUQUIZ, "bench", step, *options], capture_output=True, text=True)
        if done.returncode != 0:
            cells.append(f"failed: {done.stderr.strip() or done.stdout.strip()}")
            continue
        result = json.loads(done.stdout)
        before, after = (result[name]["seconds"] * 1e6 for name in ("yours", "reference"))
        cells.append(f"{before:.1f} to {after:.1f}")
    return cells


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", default="gpu")
    parser.add_argument("--jobs", type=int, default=1, help="steps that are timed at once")
    parser.add_argument("only", nargs="*", help="the ids of the steps to time")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(options.jobs) as pool:
        bank = Path(folder)
        steps = [step for step in write_bank(bank) if not options.only or step in options.only]
        row("step", "OpenCL C, microseconds", "CUDA, microseconds")
        row("---", "---", "---")
        for cells in pool.map(partial(measure, bank, options.device), steps):
            row(*cells)


if __name__ == "__main__":
    main()
