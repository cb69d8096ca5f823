"""Five unlike exercises, each written out for gpuquiz and for piglit's cl-program-tester."""

import json
import random
import uuid
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

Values = list[int]


@dataclass(frozen=True)
class Task:
    """A kernel `k(in, out, n)` on ints. Both mistakes are (old text, new text)."""

    name: str
    body: str
    sizes: tuple[int, ...]
    solve: Callable[[Values, int], Values]
    fault: tuple[str, str]
    slip: tuple[str, str]
    group: tuple[int, ...] = (64,)
    zeroed: bool = False
    extension: str = ".cl"
    host_code: str = ""

    def inputs(self, n: int) -> Values:
        draw = random.Random(n)
        return [draw.randint(-99, 99) for _ in range(n ** len(self.group))]

    def grid(self, n: int) -> list[int]:
        return [-(-n // size) * size for size in self.group]

    def source(self, mistake: tuple[str, str] = ("", "")) -> str:
        """The kernel, with a name in it that no cache has seen."""
        assert mistake[0] in self.body
        head = "kernel void k(global const int *in, global int *out, int n)"
        fresh = f"const int size_{uuid.uuid4().hex} = n;"
        text = f"{head}\n{{\n    {fresh}{self.body.replace(*mistake)}}}\n"
        for old, new in IN_CUDA.items() if self.extension == ".cu" else ():
            text = text.replace(old, new)
        return text + self.host_code


SYNC = "barrier(CLK_LOCAL_MEM_FENCE);"

IN_CUDA = {
    "kernel void": "__global__ void",
    "global ": "",
    "local ": "__shared__ ",
    SYNC: "__syncthreads();",
    "get_global_id(0)": "blockIdx.x * blockDim.x + threadIdx.x",
    "get_local_id(0)": "threadIdx.x",
    "get_local_id(1)": "threadIdx.y",
    "get_group_id(0)": "blockIdx.x",
    "get_group_id(1)": "blockIdx.y",
    "popcount": "__popc",
    "atomic_inc(&out[in[i] & 15])": "atomicAdd(&out[in[i] & 15], 1)",
}

TASKS = (
    Task(
        "bit-mix",
        """
    int i = get_global_id(0);
    if (i < n)
        out[i] = popcount(in[i]) + 3 * max(in[i], 0);
""",
        (1, 64, 200, 1000),
        lambda a, n: [(x & 0xFFFFFFFF).bit_count() + 3 * max(x, 0) for x in a],
        fault=("i < n", "i <= n"),
        slip=("3 *", "2 *"),
    ),
    Task(
        "group-sum",
        f"""
    local int part[64];
    int i = get_global_id(0), me = get_local_id(0);
    part[me] = i < n ? in[i] : 0;
    for (int step = 32; step > 0; step /= 2) {{
        {SYNC}
        if (me < step)
            part[me] += part[me + step];
    }}
    if (me == 0)
        out[get_group_id(0)] = part[0];
""",
        (1, 64, 200, 500),
        lambda a, n: [sum(a[i : i + 64]) for i in range(0, n, 64)],
        fault=(SYNC, ""),
        slip=("step > 0", "step > 1"),
    ),
    Task(
        "group-scan",
        f"""
    local int sums[64];
    int i = get_global_id(0), me = get_local_id(0);
    sums[me] = i < n ? in[i] : 0;
    for (int step = 1; step < 64; step *= 2) {{
        {SYNC}
        int before = me >= step ? sums[me - step] : 0;
        {SYNC} // all have read
        sums[me] += before;
    }}
    if (i < n)
        out[i] = sums[me];
""",
        (1, 37, 64, 200),
        lambda a, n: [sum(a[i - i % 64 : i + 1]) for i in range(n)],
        fault=(f"{SYNC} // all have read", ""),
        slip=("step < 64", "step < 32"),
    ),
    Task(
        "histogram",
        """
    int i = get_global_id(0);
    if (i < n)
        atomic_inc(&out[in[i] & 15]);
""",
        (1, 64, 200, 1000),
        lambda a, n: [sum(x & 15 == digit for x in a) for digit in range(16)],
        fault=("atomic_inc(&out[in[i] & 15])", "out[in[i] & 15]++"),
        slip=("& 15", "& 7"),
        zeroed=True,
    ),
    Task(
        "transpose",
        f"""
    local int tile[8][9];
    int x = get_local_id(0), y = get_local_id(1);
    int left = get_group_id(0) * 8, top = get_group_id(1) * 8;
    if (left + x < n && top + y < n)
        tile[y][x] = in[(top + y) * n + left + x];
    {SYNC}
    if (top + x < n && left + y < n)
        out[(left + y) * n + top + x] = tile[x][y];
""",
        (1, 8, 13, 24),
        lambda a, n: [a[x * n + y] for y in range(n) for x in range(n)],
        fault=(SYNC, ""),
        slip=("= tile[x][y]", "= -tile[x][y]"),
        group=(8, 8),
    ),
)


def put(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def write_exercise(bank: Path, task: Task, cases: list[dict[str, object]]) -> None:
    definition = {
        "format": 1,
        "kind": "code",
        "title": task.name,
        "prompt": "A benchmark.",
        "params": {"n": 1},
        "buffers": {
            "in": {"type": "int"},
            "out": {"type": "int", "output": True} | ({"fill": 0} if task.zeroed else {}),
        },
        "launches": [
            {
                "kernel": "k",
                "global": [f"round_up(n, {size})" for size in task.group],
                "local": task.group,
                "args": ["in", "out", {"int": "n"}],
            }
        ],
        "cases": cases,
    }
    put(bank / f"exercises/{task.name}.json", json.dumps(definition))
    put(bank / f"kernels/{task.name}.cl", task.source((task.body, "")))
    put(bank / f"kernels/{task.name}.cu", replace(task, extension=".cu").source((task.body, "")))
    put(bank / f"answers/{task.name}.cl", task.source())


def literal_case(task: Task, n: int) -> dict[str, object]:
    inputs = task.inputs(n)
    buffers = {"in": {"values": inputs}, "out": {"count": len(task.solve(inputs, n))}}
    return {"name": f"n = {n}", "params": {"n": n}, "buffers": buffers}


def write_bank(bank: Path) -> Path:
    for task in TASKS:
        write_exercise(bank, task, [literal_case(task, n) for n in task.sizes])
    return bank


def write_class(folder: Path, size: int, extension: str = ".cl") -> list[tuple[Task, Path]]:
    """Each student hands in one right kernel, the tasks taken in turn."""
    tasks = [replace(TASKS[student % len(TASKS)], extension=extension) for student in range(size)]
    return [
        (task, put(folder / f"student{student}/{task.name}{extension}", task.source()))
        for student, task in enumerate(tasks)
    ]


def piglit_test(task: Task, source: str) -> str:
    def listed(values: Values) -> str:
        return " ".join(map(str, values))

    def buffer(values: Values) -> str:
        return f"buffer int[{len(values)}] {listed(values)}"

    unused = [0] * (3 - len(task.group))
    lines = ["/*!", "[config]", f"name: {task.name}", "kernel_name: k"]
    for n in task.sizes:
        inputs = task.inputs(n)
        wanted = task.solve(inputs, n)
        lines += [
            "[test]",
            f"name: size {n}",
            f"dimensions: {len(task.group)}",
            f"global_size: {listed(task.grid(n) + unused)}",
            f"local_size: {listed(list(task.group) + unused)}",
            f"arg_in: 0 {buffer(inputs)}",
            *([f"arg_in: 1 {buffer([0] * len(wanted))}"] if task.zeroed else []),
            f"arg_out: 1 {buffer(wanted)}",
            f"arg_in: 2 int {n}",
        ]
    return "\n".join([*lines, "!*/", source])
