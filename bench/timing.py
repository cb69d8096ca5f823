"""What the benchmarks share: a clean place to work, and timing a command that must succeed."""

import argparse
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GPUQUIZ = os.environ.get("GPUQUIZ", str(ROOT / "build/gpuquiz"))

Command = Sequence[str | Path]


def seconds(command: Command, statuses: Sequence[int] = (0,), stdin: str = "") -> float:
    """Standard output is kept in the file `output`."""
    with open("output", "w") as output:
        start = time.perf_counter()
        done = subprocess.run(command, input=stdin.encode(), stdout=output, stderr=subprocess.PIPE)
        elapsed = time.perf_counter() - start
    if done.returncode not in statuses:
        raise SystemExit(f"{command} gave {done.returncode}:\n{done.stderr.decode()}")
    return elapsed


def assert_passes(count: int) -> None:
    """Checks the JSON that the last `grade` printed."""
    submissions = json.loads(Path("output").read_text())["submissions"]
    assert sum(submission["score"] for submission in submissions) == count


def row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def shown(duration: float) -> str:
    return f"{duration:.2f} s" if duration >= 1 else f"{duration * 1000:.1f} ms"


@contextmanager
def workplace(cores: int) -> Iterator[None]:
    """An empty current folder, empty caches, and the same cores for every program."""
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores])
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["XDG_CACHE_HOME"] = f"{folder}/cache"
        os.environ["XDG_STATE_HOME"] = f"{folder}/state"
        yield


def run_measures(description: str, heading: Sequence[str], *measures: Callable[[], None]) -> None:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--cores", type=int, default=2)
    parser.add_argument("only", nargs="*", help=" ".join(measure.__name__ for measure in measures))
    options = parser.parse_args()
    row(*heading)
    row(*["---"] * len(heading))
    for measure in measures:
        if not options.only or measure.__name__ in options.only:
            with workplace(options.cores):
                measure()
