#!/usr/bin/env python3
"""Compares gpuquiz's CUDA library with nvcc's, function by function, on awkward values.

    bench/cuda_sweep.py write FOLDER
    nvcc -arch=native -o FOLDER/nvcc FOLDER/sweep.cu && FOLDER/nvcc > FOLDER/nvcc.bin
    ninja -C build run-cuda && bench/cuda_sweep.py compare FOLDER [--device gpu]

The second line needs a card. The third runs the same file under the inspector, or with `--device`
through gpuquiz's own PTX, and lists each expression whose results differ.
"""

import argparse
import math
import struct
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

REALS = ("0.0 -0.0 1 -1 0.5 -1.5 2.5 0.3 -0.7 3 7.75 -100.2 300.7 2049 65519 70000.5 16777217 "
         "3e9 -3e9 1e19 1e-7 1e-40 3e38 INFINITY -INFINITY NAN").split()
TAME = "0.1 0.25 0.5 0.7 0.95 1 1.3 1.5 2 2.5 3 3.1 4.49".split() * 2
INTEGERS = ("0 1 -1 2 -3 31 32 33 64 127 -128 255 2049 32767 -32768 0x7654 0x1000001 0x800000 "
            "0x7fffffff -0x80000000ll 0x7f80ff01 0x80017ffe 0x123456789abcdef 0x20000000000001 "
            "LLONG_MAX LLONG_MIN").split()
VALUES = len(REALS)
THREADS = VALUES * VALUES
MODES = ("rn", "rz", "ru", "rd")
PROBES_PER_FUNCTION = 40

# A thread has a pair of each kind of value, and a third that is made from both.
DECLARATIONS = f"""
    const int s = threadIdx.x % {VALUES}, t = threadIdx.x / {VALUES}, r = (s + t) % {VALUES};
    const double da = reals[s], db = reals[t], dc = reals[r];
    const float fa = da, fb = db, fc = dc, p = tame[s], q = tame[t];
    const long long la = integers[s], lb = integers[t], lc = integers[r];
    const int ia = la, ib = lb, ic = lc, small = t - 9, lane = threadIdx.x % 32;
    const unsigned ua = la, ub = lb, uc = lc;
    const unsigned mask = threadIdx.x < {THREADS // 32 * 32} ? ~0u : (1u << {THREADS % 32}) - 1;
    const __half ha = fa, hb = fb, hc = fc;
    const __nv_bfloat16 ba = fa, bb = fb, bc = fc;
    float f1, f2; double d1; int i1;
"""

HEAD = f"""#include <climits>
#include <cmath>
#include <cstdio>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
__device__ double reals[] = {{{", ".join(REALS)}}}, tame[] = {{{", ".join(TAME)}}};
__device__ long long integers[] = {{{", ".join(INTEGERS)}}};
template <class T> __device__ long long bits(T x) {{ return x; }}
__device__ long long bits(double x) {{ return __double_as_longlong(x); }}
__device__ long long bits(float x) {{ return bits((double)x); }}
__device__ long long bits(__half x) {{ return bits(__half2float(x)); }}
__device__ long long bits(__nv_bfloat16 x) {{ return bits(__bfloat162float(x)); }}
"""

MAIN = """int main()
{
    long long *out;
    cudaMallocManaged(&out, COUNT * sizeof *out);
    sweep<<<1, THREADS>>>(out);
    return cudaDeviceSynchronize() || fwrite(out, sizeof *out, COUNT, stdout) != COUNT;
}
"""


class Probe(NamedTuple):
    text: str
    is_real: bool = False
    relative: float = 0  # the error that NVIDIA's guide allows, with some room
    absolute: float = 0


def math_probes() -> Iterator[Probe]:
    for f, x, ulp in (("f", "f", 2.0**-23), ("", "d", 2.0**-52)):
        a, b, c = (x + letter for letter in "abc")
        for name in "fabs floor ceil trunc rint nearbyint round sqrt logb".split():
            yield Probe(f"{name}{f}({a})", True)
        for name in "fmin fmax copysign fdim fmod remainder nextafter".split():
            yield Probe(f"{name}{f}({a}, {b})", True)
        for name in ("acos acosh asin asinh atan atanh cbrt rcbrt cos cosh cospi erf erfc erfcinv "
                     "erfcx erfinv exp exp10 exp2 expm1 lgamma log log10 log1p log2 normcdf "
                     "normcdfinv rsqrt sin sinh sinpi tan tanh tgamma cyl_bessel_i0 "
                     "cyl_bessel_i1").split():
            yield Probe(f"{name}{f}({a})", True, 12 * ulp, 2.0**-147 if f else 0)
        for name in "atan2 hypot rhypot pow".split():
            yield Probe(f"{name}{f}({a}, {b})", True, 8 * ulp, 2.0**-147 if f else 0)
        for call in "j0(", "j1(", "y0(", "y1(", "jn(2, ", "yn(2, ":
            yield Probe(call.replace("(", f"{f}(") + "p)", True, 2e-6, 3e-6)
        yield Probe(f"norm3d{f}(p, q, {c})", True, 8 * ulp)
        for text in (f"fma{f}({a}, {b}, {c})", f"{a} * {b} + {c}", f"{a} / {b}", f"min({a}, {b})",
                     f"max({a}, {b})", f"ldexp{f}({a}, small)", f"frexp{f}({a}, &i1)",
                     f"modf{f}({a}, &{x}1)", f"(modf{f}({a}, &{x}1), {x}1)", f"std::abs({a})"):
            yield Probe(text, True)
        for name in "ilogb lrint llrint lround llround".split():
            yield Probe(f"{name}{f}({a})")
        for name in "isnan isinf isfinite".split():
            yield Probe(f"(bool){name}({a})")
        yield Probe(f"{a} == {a} && signbit({a})")
        yield Probe(f"(frexp{f}({a}, &i1), i1)")
        yield Probe(f"(remquo{f}(p * 9, q, &i1), i1 & 7)")
    for name in "sin cos exp exp10 log log2 log10".split():
        yield Probe(f"__{name}f(p)", True, 2e-6, 1e-6)
    for text in "__tanf(p / 4)", "__powf(p - 1, q)", "(__sincosf(p, &f1, &f2), f1 + f2)":
        yield Probe(text, True, 4e-6, 2e-6)
    yield Probe("__fdividef(p, fb)", True, 3e-7)
    yield Probe("pow(fa, small)", True, 2e-6, 2.0**-140)
    yield Probe("__saturatef(fa)", True)
    yield Probe("__frsqrt_rn(fa)", True)


def rounding_probes() -> Iterator[Probe]:
    for mode in MODES:
        for x, fused in ("f", "fmaf"), ("d", "fma"):
            for name in "add sub mul div".split():
                yield Probe(f"__{x}{name}_{mode}({x}a, {x}b)", True)
            for name in "rcp sqrt".split():
                yield Probe(f"__{x}{name}_{mode}({x}a)", True)
            yield Probe(f"__{fused}_{mode}({x}a, {x}b, {x}c)", True)
        for real in "float double half bfloat16".split():
            shorts = ["short", "ushort"] if real[0] in "hb" else []
            for whole in ["int", "uint", "ll", "ull"] + shorts:
                yield Probe(f"__{real}2{whole}_{mode}({real[0]}a)")
                if real != "double" or "ll" in whole:
                    yield Probe(f"__{whole}2{real}_{mode}(la)", True)
        for name in "double2float", "float2half", "float2bfloat16":
            yield Probe(f"__{name}_{mode}({name[0]}a)", True)
    for whole in ("int", "unsigned", "long long", "unsigned long long", "short", "unsigned short",
                  "signed char", "unsigned char", "bool"):
        yield from (Probe(f"({whole}){x}a") for x in "fd")
        yield from (Probe(f"({real})({whole})la", True) for real in ("float", "double"))


def integer_probes() -> Iterator[Probe]:
    texts = ["ua << ub % 70", "ua >> ub % 70", "ia >> ub % 70", "la >> ub % 70", "ua << ub",
             "(unsigned long long)la << ub % 70", "min(ia, ub)", "max(la, lb)", "abs(ia)",
             "llabs(la)", "__fns(ua, t, s - 9)", "__float_as_int(p)", "__double2hiint(p)",
             "__double2loint(p / 3.0)", "__dp4a(ia, ib, ic)", "__dp4a(ua, ub, uc)",
             "__dp2a_lo(ia, ib, ic)", "__dp2a_hi(ua, ub, uc)", "__hadd(ia, ib)"]
    texts += [f"__{name}(la)" for name in "popc popcll clz clzll ffs ffsll brev brevll".split()]
    texts += [f"__{name}(la, lb)" for name in
              "mulhi umulhi mul64hi umul64hi mul24 umul24 rhadd uhadd urhadd".split()]
    ways = "l", "lc", "r", "rc"
    texts += [f"__{name}(la, lb, lc)" for name in
              ["sad", "usad", "byte_perm", *(f"funnelshift_{way}" for way in ways)]]
    signed = "avg min max absdiff sad cmplt cmple cmpgt cmpge setlt setle setgt setge".split()
    for parts in 2, 4:
        texts += [f"__v{name}{parts}(ua)" for name in "abs neg absss negss".split()]
        texts += [f"__v{name}{parts}(ua, ub)" for name in
                  "add sub addss addus subss subus cmpeq cmpne seteq setne haddu".split()
                  + [name + sign for name in signed for sign in "su"]]
    for width in 2, 4, 32:
        texts += [f"threadIdx.x < {THREADS // 32 * 32} ? __shfl{way}_sync(~0u, la + 0ull + lane, "
                  f"(s * 3) % 40, {width}) : 0" for way in ("", "_up", "_down", "_xor")]
    texts += [f"__{name}_sync(mask, ia)" for name in
              "ballot any all uni match_any reduce_add reduce_min reduce_max".split()]
    texts += [f"__reduce_{name}_sync(mask, ua)" for name in "min max and or xor".split()]
    texts += ["__match_any_sync(mask, la)", "__match_all_sync(mask, t / 4, &i1)",
              "__syncthreads_count(ia)", "__syncthreads_and(ia)", "__syncthreads_or(ia)"]
    return map(Probe, texts)


def half_probes() -> Iterator[Probe]:
    for x, name, ulp in ("h", "half", 2.0**-10), ("b", "bfloat16", 2.0**-7):
        for call in "add sub mul div add_sat mul_sat min max min_nan max_nan".split():
            yield Probe(f"__h{call}({x}a, {x}b)", True, ulp * (call == "div"))
        for call in "fma fma_sat fma_relu".split():
            yield Probe(f"__h{call}({x}a, {x}b, {x}c)", True)
        for call in "__hneg __habs hfloor hceil htrunc hrint -".split():
            yield Probe(f"{call}({x}a)", True)
        for call in "sqrt rsqrt rcp sin cos exp exp2 exp10 log log2 log10".split():
            yield Probe(f"h{call}(__float2{name}(p))", True, ulp, 1e-6)
        for call in "eq ne lt le gt ge equ neu ltu geu".split():
            yield Probe(f"__h{call}({x}a, {x}b)")
        yield Probe(f"__hisinf({x}a) + 4 * ({x}a != {x}b)")
        yield Probe(f"__double2{name}(da)", True)
        yield Probe(f"__high2float(__hmul2(__floats2{name}2_rn(fa, fb), __{name}2{name}2({x}c)))",
                    True)


PROBES = [*math_probes(), *rounding_probes(), *integer_probes(), *half_probes()]


def source() -> str:
    text = f"{HEAD}enum {{ THREADS = {THREADS}, COUNT = {len(PROBES) * THREADS} }};\n"
    starts = range(0, len(PROBES), PROBES_PER_FUNCTION)
    for start in starts:
        text += f"__device__ __noinline__ void part{start}(long long *out)\n{{{DECLARATIONS}"
        for number, probe in list(enumerate(PROBES))[start:start + PROBES_PER_FUNCTION]:
            text += f"    out[{number} * THREADS + threadIdx.x] = "
            text += f"bits({probe.text});\n"
        text += "}\n"
    calls = " ".join(f"part{start}(out);" for start in starts)
    kernel = f"__global__ void __launch_bounds__(THREADS) sweep(long long *out) {{ {calls} }}\n"
    return text + kernel + MAIN


def run(folder: Path, device: str | None) -> bytes:
    return subprocess.check_output(["build/run-cuda", str(folder / "sweep.cu"), str(THREADS),
                                    str(8 * len(PROBES) * THREADS), *filter(None, [device])])


def agree(probe: Probe, ours: float, theirs: float) -> bool:
    if math.isnan(ours) and math.isnan(theirs):
        return True
    if not probe.relative:
        return repr(ours) == repr(theirs)
    return math.isclose(ours, theirs, rel_tol=probe.relative, abs_tol=probe.absolute)


def compare(ours: bytes, theirs: bytes) -> int:
    differing = 0
    for number, probe in enumerate(PROBES):
        layout = f"{THREADS}{'d' if probe.is_real else 'q'}"
        pairs = zip(*(struct.unpack_from(layout, data, 8 * number * THREADS)
                      for data in (ours, theirs)))
        table = REALS if any(x + "a" in probe.text for x in "fdhb") else INTEGERS
        misses = {(a, b): f"({table[i % VALUES]}, {table[i // VALUES]}): {a}, not {b}"
                  for i, (a, b) in enumerate(pairs) if not agree(probe, a, b)}
        differing += bool(misses)
        if misses:
            print(probe.text, "at", "; ".join(list(misses.values())[:3]))
    print(f"{len(PROBES) - differing} of {len(PROBES)} expressions agree on {THREADS} inputs.")
    return differing


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("step", choices=["write", "compare"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--device")
    options = parser.parse_args()
    if options.step == "write":
        options.folder.mkdir(exist_ok=True)
        (options.folder / "sweep.cu").write_text(source())
        return
    ours = run(options.folder, options.device)
    sys.exit(compare(ours, (options.folder / "nvcc.bin").read_bytes()) > 0)


if __name__ == "__main__":
    main()
