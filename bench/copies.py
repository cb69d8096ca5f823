#!/usr/bin/env python3
"""Measures copy detection on real classes: how many disguised copies it finds, how many pairs of
independent work it reports, and how its time grows.

Each FOLDER holds one exercise: a file named starter.*, and one file for each student."""

import argparse
import random
import re
import resource
import subprocess
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from disguise import TOKEN, disguised, uncommented
from timing import ROOT, row, shown, workplace

FIND_COPIES = ROOT / "build/bench/find-copies"
SMALL_CLASS = 6
KINDS = ("disguised", "rewritten")


@dataclass(frozen=True)
class Exercise:
    starter: str
    sources: Sequence[str]


def read_exercise(folder: Path) -> Exercise:
    texts = {path: path.read_text(errors="replace") for path in sorted(folder.iterdir())}
    return Exercise(
        "".join(text for path, text in texts.items() if path.stem == "starter"),
        [text for path, text in texts.items() if path.stem != "starter"],
    )


def reported(starter: str, sources: Sequence[str]) -> dict[tuple[int, int], bool]:
    """Each pair, and whether its evidence is strong."""
    names = [f"{i}.cl" for i in range(len(sources) + 1)]
    for name, text in zip(names, [starter, *sources]):
        Path(name).write_text(text)
    found = subprocess.run([FIND_COPIES, *names], capture_output=True, text=True, check=True)
    return {(int(a), int(b)): s == "1" for a, b, s in map(str.split, found.stdout.splitlines())}


def token_count(source: str) -> int:
    code = re.sub(r"(?m)^\s*#.*", "", uncommented(source))
    return sum(not token.isspace() for token in TOKEN.findall(code))


def count_class(exercise: Exercise, counts: Counter[str], draw: random.Random) -> None:
    """Every source is copied once in each disguise, by at most a tenth of the class at a time."""
    starter, sources, size = exercise.starter, exercise.sources, len(exercise.sources)
    pairs = reported(starter, sources)
    counts.update(pairs=size * (size - 1) // 2, reported=len(pairs), students=size)
    counts.update(named=len({student for pair in pairs for student in pair}))
    counts.update(strong=sum(pairs.values()))
    for turn in range(min(size, 10)):
        originals = range(turn, size, 10)
        for kind in KINDS:
            copies = [disguised(sources[i], draw, kind == "rewritten") for i in originals]
            pairs = reported(starter, [*sources, *copies])
            for place, i in enumerate(originals):
                if token_count(sources[i]) > token_count(starter):
                    is_strong = pairs.get((i, size + place))
                    counts[kind] += 1
                    counts[f"{kind} found"] += is_strong is not None
                    counts[f"{kind} strong"] += is_strong is True


def count_classes(classes: Sequence[Exercise], draw: random.Random) -> Counter[str]:
    counts: Counter[str] = Counter()
    for exercise in classes:
        count_class(exercise, counts, draw)
    return counts


def share(part: int, whole: int) -> str:
    return f"{100 * part / whole:.2f}% of {whole:,}" if whole else "none"


def accuracy(exercises: Sequence[Exercise]) -> None:
    draw = random.Random(1)
    small = [
        Exercise(exercise.starter, exercise.sources[first:first + SMALL_CLASS])
        for exercise in exercises
        for first in range(0, len(exercise.sources) - SMALL_CLASS + 1, SMALL_CLASS)
    ]
    whole, of_few = (count_classes(classes, draw) for classes in (exercises, small))
    row("", "whole classes", f"cut into classes of {SMALL_CLASS}")
    row("---", "---", "---")
    rows = [
        ("pairs reported", "reported", "pairs"),
        ("with strong evidence", "strong", "pairs"),
        ("students in a pair", "named", "students"),
    ]
    for kind in KINDS:
        rows.append((f"{kind} copies found", f"{kind} found", kind))
        rows.append(("with strong evidence", f"{kind} strong", kind))
    for name, part, total in rows:
        row(name, *(share(counts[part], counts[total]) for counts in (whole, of_few)))


def growth(exercises: Sequence[Exercise]) -> None:
    """Each student hands in three sources as one, so large classes are full of shared parts."""
    draw = random.Random(1)
    pool = [source for exercise in exercises for source in exercise.sources]
    row("students", "processor time")
    row("---", "---")
    for size in (250, 1000, 4000, 16000):
        sources = ["\n".join(draw.sample(pool, 3)) for _ in range(size)]
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        reported("", sources)
        row(f"{size:,}", shown(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--growth", action="store_true", help="measure time, not accuracy")
    parser.add_argument("folders", metavar="FOLDER", nargs="+", type=Path)
    options = parser.parse_args()
    subprocess.run(["ninja", "--quiet", "-C", ROOT / "build", "bench/find-copies"], check=True)
    exercises = [read_exercise(folder) for folder in options.folders]
    with workplace(1):
        (growth if options.growth else accuracy)(exercises)


if __name__ == "__main__":
    main()
