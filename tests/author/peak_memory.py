#!/usr/bin/python3
"""peak_memory.py COMMAND...: runs it, and prints the most MB that its processes held together."""

import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path


def read(path: Path) -> str:
    try:
        return path.read_text()
    except OSError:  # the process has ended
        return ""


def family(pid: int) -> Iterator[int]:
    parents: dict[int, list[int]] = {}
    for folder in Path("/proc").iterdir():
        if folder.name.isdigit() and int(folder.name) != pid and (stat := read(folder / "stat")):
            parents.setdefault(int(stat.rpartition(")")[2].split()[1]), []).append(int(folder.name))
    waiting = [pid]
    while waiting:
        yield (member := waiting.pop())
        waiting += parents.pop(member, [])


def kibibytes_held(pid: int) -> int:
    """Each one's share of the heap, and the libraries that they have in common once."""
    heap = libraries = 0
    for member in family(pid):
        lines = read(Path(f"/proc/{member}/smaps_rollup")).splitlines()[1:]
        sizes = {name: int(size) for name, size, _ in map(str.split, lines)}
        heap += sizes.get("Pss_Anon:", 0) + sizes.get("Pss_Shmem:", 0)
        libraries = max(libraries, sizes.get("Rss:", 0) - sizes.get("Anonymous:", 0))
    return heap + libraries


def main(command: list[str]) -> int:
    peak = 0
    with subprocess.Popen(command, stdout=sys.stderr) as process:
        while process.poll() is None:
            peak = max(peak, kibibytes_held(process.pid))
            time.sleep(0.1)
    print(peak * 1024 // 1_000_000)
    return process.returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
