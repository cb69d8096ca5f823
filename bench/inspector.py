#!/usr/bin/env python3
"""Times the inspector beside `oclgrind --data-races --uninitialized`, on the same launches.

The inspection is timed as a whole `check` whose budget cannot be met: it then compiles, inspects
under every schedule that the kernel needs, and never asks the device.
"""

import json
import random
import shutil
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean, median

from tasks import put
from timing import GPUQUIZ, row, run_measures, seconds, shown


@dataclass(frozen=True)
class Launch:
    name: str
    kind: str  # of the elements of both buffers
    count: int
    size: tuple[int, ...]
    group: tuple[int, ...]
    body: str

    def source(self) -> str:
        return (f"kernel void run(global const {self.kind} *in, global {self.kind} *out)\n"
                f"{{ int i = get_global_id(0), t = get_local_id(0);\n{self.body}\n}}\n")


LAUNCHES = [
    Launch("dense: tiled product", "float", 128 * 128, (128, 128), (16, 16), """
        local float a[16][16], b[16][16];
        int y = get_global_id(1), u = get_local_id(1);
        float sum = 0;
        for (int at = 0; at < 128; at += 16) {
            a[u][t] = in[y * 128 + at + t];
            b[u][t] = in[(at + u) * 128 + i];
            barrier(CLK_LOCAL_MEM_FENCE);
            for (int k = 0; k < 16; k++) sum += a[u][k] * b[k][t];
            barrier(CLK_LOCAL_MEM_FENCE);
        }
        out[y * 128 + i] = sum;"""),
    Launch("dense: 7 x 7 stencil", "int", 192 * 192, (192, 192), (32, 8), """
        int y = get_global_id(1), sum = 0;
        for (int v = -3; v <= 3; v++)
            for (int u = -3; u <= 3; u++)
                sum += in[clamp(y + v, 0, 191) * 192 + clamp(i + u, 0, 191)];
        out[y * 192 + i] = sum / 49;"""),
    Launch("divergent: Collatz", "uint", 32768, (32768,), (128,), """
        uint steps = 0;
        for (uint x = in[i]; x > 1; steps++)
            if (x % 2) x = 3 * x + 1; else x /= 2;
        out[i] = steps;"""),
    Launch("divergent: insertion sort", "int", 32 * 4096, (4096,), (64,), """
        int own[32];
        for (int k = 0; k < 32; k++) {
            int x = in[i * 32 + k], at = k;
            for (; at > 0 && own[at - 1] > x; at--) own[at] = own[at - 1];
            own[at] = x;
        }
        for (int k = 0; k < 32; k++) out[i * 32 + k] = own[k];"""),
    Launch("floats: n-body", "float", 4 * 1024, (1024,), (128,), """
        float4 own = vload4(i, in), pull = 0;
        for (int k = 0; k < 1024; k++) {
            float4 gap = vload4(k, in) - own;
            float near = rsqrt(dot(gap, gap) + 0.01f);
            pull += gap * near * near * near;
        }
        vstore4(pull, i, out);"""),
    Launch("floats: sines and powers", "float", 32768, (32768,), (256,), """
        float x = in[i] / 1000, sum = 0;
        for (int k = 1; k <= 32; k++) sum += sin(k * x) * exp(-x / k) + log(x + k);
        out[i] = sum;"""),
    Launch("barriers: bitonic sort", "int", 32768, (32768,), (256,), """
        local int v[256];
        v[t] = in[i];
        for (int run = 2; run <= 256; run *= 2)
            for (int gap = run / 2; gap > 0; gap /= 2) {
                barrier(CLK_LOCAL_MEM_FENCE);
                int other = t ^ gap;
                if (other > t && (v[t] > v[other]) == ((t & run) == 0)) {
                    int kept = v[t]; v[t] = v[other]; v[other] = kept;
                }
            }
        barrier(CLK_LOCAL_MEM_FENCE);
        out[i] = v[t];"""),
    Launch("atomics: histogram", "int", 1 << 19, (16384,), (256,), """
        local int bins[256];
        bins[t] = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = i; k < 1 << 19; k += 16384) atomic_inc(&bins[in[k] % 256]);
        barrier(CLK_LOCAL_MEM_FENCE);
        atomic_add(&out[t], bins[t]);"""),
    Launch("atomics: compaction", "int", 1 << 18, (1 << 18,), (256,), """
        if (in[i] % 3 == 0) out[1 + atomic_inc(out)] = 1;"""),
]


def peer_seconds(launch: Launch) -> float:
    if not shutil.which("oclgrind-kernel"):
        raise SystemExit("The peer is missing: sudo apt-get install oclgrind")
    values = " ".join(str(random.randint(1, 1000)) for _ in range(launch.count))
    sizes = [" ".join(map(str, (*sizes, 1, 1)[:3])) for sizes in (launch.size, launch.group)]
    put(Path("peer.cl"), launch.source())
    put(Path("peer.sim"), f"peer.cl\nrun\n{sizes[0]}\n{sizes[1]}\n"
        f"<size={4 * launch.count} {launch.kind}> {values}\n"
        f"<size={4 * launch.count} {launch.kind} fill=0>\n")
    return seconds(["oclgrind-kernel", "--data-races", "--uninitialized", "peer.sim"])


def own_seconds(launch: Launch, budget: dict[str, int], verdict: str) -> float:
    cells = {"type": launch.kind, "count": launch.count}
    close = {"tolerance": {"rel": 1e-3, "abs": 1e-2}} if launch.kind == "float" else {}
    put(Path("bank/exercises/x.json"), json.dumps({
        "format": 1, "kind": "code", "title": "x", "prompt": "x", "budget": budget,
        "buffers": {"in": cells | {"random": [1, 1000]},
                    "out": cells | {"fill": 0, "output": True} | close},
        "launches": [{"kernel": "run", "global": launch.size, "local": launch.group,
                      "args": ["in", "out"]}]}))
    for path in ("bank/kernels/x.cl", "bank/answers/x.cl"):
        put(Path(path), launch.source())
    times = []
    for _ in range(6):
        mine = put(Path("mine.cl"), f"constant int unseen = {random.getrandbits(30)};\n"
                   + launch.source())
        times.append(seconds([GPUQUIZ, "check", "x", "--file", mine, "--bank=bank",
                              "--device=cpu", "--json"], (0, 1)))
        assert json.loads(Path("output").read_text())["results"][0]["verdict"] == verdict
    return median(times[1:])  # the first also runs the reference


def inspecting() -> None:
    gains = []
    for launch in LAUNCHES:
        theirs = peer_seconds(launch)
        ours = own_seconds(launch, {"global_loads": 0}, "over-budget")
        whole = own_seconds(launch, {}, "pass")
        gains.append((theirs / ours, theirs / whole))
        row(launch.name, shown(theirs), shown(ours), f"{theirs / ours:.0f}x", shown(whole),
            f"{theirs / whole:.0f}x")
    means = [f"{geometric_mean(column):.0f}x" for column in zip(*gains)]
    row("geometric mean", "", "", means[0], "", means[1])


if __name__ == "__main__":
    run_measures(__doc__, ["kernel", "Oclgrind", "inspection", "gain", "whole `check`", "gain"],
                 inspecting)
