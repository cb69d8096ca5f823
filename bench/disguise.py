"""Disguises a kernel as a student who copies it might. It shares no code with the detector."""

import random
import re

TOKEN = re.compile(
    r'//[^\n]*|/\*.*?\*/|"(?:[^"\\\n]|\\.)*"|[A-Za-z_]\w*|\d[\w.]*|->|\s+|.', re.DOTALL
)
RESERVED = re.compile(
    r"(__\w+|kernel|global|local|constant|private|if|else|for|while|do|switch|case|default|break"
    r"|continue|return|goto|const|constexpr|volatile|restrict|static|inline|struct|union|enum"
    r"|typedef|sizeof|void|bool|true|false|signed|unsigned|auto|extern|template|typename|namespace"
    r"|using|new|delete|nullptr|std|dim3|\w+_t|(u?(char|short|int|long)|half|float|double)\d*"
    r"|read_only|write_only|threadIdx|blockIdx|blockDim|gridDim|warpSize|cuda\w+|define"
    r"|class|operator|\w+_cast|stderr)"
)
SIMPLE = re.compile(r"\s*[\w\s*]*?(\w+)(\[[^=;]*\])*\s*([-+*/|&^]?=[^;{}]*)?;\s*")
RESPELLINGS = [
    (r"\bunsigned int\b", "uint"),
    (r"\b__(global|local|kernel)\b", r"\1"),
    (r"\bconst (?=\w+( int)? \w+ =)", ""),
    (r"\+\+(\w+)\)", r"\1 += 1)"),
    (r"(\w+)\+\+\)", r"++\1)"),
    (r"(?<=[(;] |.\()(\w+) < (\w+)(?=[;)]| &&)", r"\2 > \1"),
    (r"(?<=[=+] |.\[)(\w+) \* (\w+)(?=[;\]]| \+)", r"\2 * \1"),
    (r"(?<== )(\w+) \+ (\w+);", r"\2 + \1;"),
    (r"(?m)^(\s*)(\w+) \+= (\w+);", r"\1\2 = \2 + \3;"),
]


def uncommented(source: str) -> str:
    return "".join(" " if t[:2] in ("//", "/*") else t for t in TOKEN.findall(source))


def renamed(source: str, draw: random.Random) -> str:
    defined = set(re.findall(r"(?:#\s*define|void|int|float|bool|long)\d*\s+(\w+)", source))
    foreign = set(re.findall(r"::(\w+)|\b(\w+)\s*(?=\(|::)|\b([A-Z_\d]{3,})\b", source))
    kept = {name for names in foreign for name in names} - defined
    names: dict[str, str] = {}
    lines = []
    for line in source.split("\n"):
        tokens = TOKEN.findall(line)
        for i, token in enumerate([] if re.match(r"\s*#\s*(?!define)\w", line) else tokens):
            is_member = i > 0 and tokens[i - 1] in (".", "->")
            if token.isidentifier() and not (
                is_member or token in kept or RESERVED.fullmatch(token)
            ):
                tokens[i] = names.setdefault(token, f"{draw.choice('pqrvw')}_{len(names)}")
        lines.append("".join(tokens))
    return "\n".join(lines)


def are_independent(first: str, second: str) -> bool:
    one, other = SIMPLE.fullmatch(first), SIMPLE.fullmatch(second)
    if not one or not other or re.search(r"\b(return|break|continue|else)\b", first + second):
        return False
    return one[1] not in re.findall(r"\w+", second) and other[1] not in re.findall(r"\w+", first)


def reordered(source: str, draw: random.Random) -> str:
    """Mixes statements that do not depend on each other, and then the kernels."""
    lines = [line for line in source.split("\n") if line.strip()]
    for _ in range(4 * len(lines) if len(lines) > 2 else 0):
        i = draw.randrange(1, len(lines) - 1)
        if lines[i - 1].rstrip()[-1] in ";{}" and are_independent(lines[i], lines[i + 1]):
            lines[i], lines[i + 1] = lines[i + 1], lines[i]
    head, *kernels = re.split(r"(?m)^(?=(?:__)?kernel\b|__global__)", "\n".join(lines) + "\n")
    if not any(re.search(r"(?m)^(#|\w.*\()", kernel.partition("\n")[2]) for kernel in kernels):
        draw.shuffle(kernels)
    return head + "".join(kernels)


def reformatted(source: str, draw: random.Random) -> str:
    lines = []
    for line in source.split("\n"):
        if "#" not in line and not line.endswith("\\"):
            line = line.strip().replace(" {", "\n{").replace(" = ", "=").replace(", ", ",")
            line += draw.choice(["", "", "", " // my own idea", " /* step; { */", "\n"])
        lines.append(line)
    return "\n".join(lines)


def rewritten(source: str, draw: random.Random) -> str:
    """Respells types and operators, swaps operands, and adds idle code after a tenth of lines."""
    for pattern, replacement in RESPELLINGS:
        source = re.sub(pattern, replacement, source)
    lines = []
    for i, line in enumerate(source.split("\n")):
        lines.append(line)
        if line[:1].isspace() and SIMPLE.fullmatch(line) and draw.random() < 0.1:
            lines.append(f"int idle{i} = {draw.randrange(99)} {draw.choice('+*|')} {i};")
    return "\n".join(lines)


def disguised(source: str, draw: random.Random, rewrites: bool) -> str:
    source = uncommented(source)
    source = rewritten(source, draw) if rewrites else source
    return reformatted(renamed(reordered(source, draw), draw), draw)
