"""Checks that the core uses nothing whose result differs by platform. Usage: portability.py FILE...

Sources are searched for qualified calls. A built library (.a) is searched for the symbols that it
imports, which also finds a bare sin(x) that reached libm instead of our own function.
"""

import re
import subprocess
import sys
from pathlib import Path

from layers import CORE, layer_of, report

# libm's inexact functions. The exact ones, such as floor, fmod and ldexp, are the same everywhere.
LIBM = r"(a?(sin|cos|tan)h?|sincos|atan2|hypot|pow|exp(2|10|m1)?|log(2|10|1p)?|cbrt|erfc?|[lt]gamma|fma)[fl]?"

SOURCE_RULES = [
    (rf"(\bstd::|(?<![\w>])::|\b__builtin_){LIBM}\s*\(", "libm differs by platform; use src/math"),
    (r"\b(Neg)?Mul(Add|Sub)\s*\(", "fuses on some processors only; multiply, then add"),
    (r"\bApproximateReciprocal\w*", "estimates differ by processor"),
    (r"\blong\s+double\b", "its width differs by platform"),
    (r"<random>|\bstd::(s?rand|shuffle)\b", "differs by standard library; use our own generator"),
    (r"\bunordered_(multi)?(map|set)\b|\bstd::hash\b", "differs by standard library"),
    (r"<(iostream|fstream|filesystem)>", "the core does no I/O"),
]

FORBIDDEN_SYMBOL = re.compile(rf"_*({LIBM}|sqrt[fl]?|s?rand(om)?|f?printf|f?puts|fopen|fwrite|getenv)(_chk)?")

COMMENT_OR_STRING = re.compile(r'//[^\n]*|/\*.*?\*/|\'(\\.|[^\\\'\n])\'|"(\\.|[^\\"\n])*"', re.DOTALL)


def faults_in_source(file):
    code = COMMENT_OR_STRING.sub(lambda text: "\n" * text[0].count("\n"), file.read_text(encoding="utf-8"))
    for number, line in enumerate(code.splitlines(), 1):
        for pattern, reason in SOURCE_RULES:
            if found := re.search(pattern, line):
                yield f"{file}:{number}: {found[0].rstrip('( ')}: {reason}"


def faults_in_library(file):
    imports = subprocess.run(["nm", "-A", "-u", file], check=True, capture_output=True, text=True).stdout
    for line in imports.splitlines():
        words = line.split()
        if words and FORBIDDEN_SYMBOL.fullmatch(words[-1]):
            yield f"{words[0]} calls {words[-1]}, which the core may not use"


if __name__ == "__main__":
    faults = []
    for path in map(Path, sys.argv[1:]):
        if path.suffix == ".a":
            faults += faults_in_library(path)
        elif layer_of(path) in CORE:
            faults += faults_in_source(path)
    sys.exit(report(faults))
