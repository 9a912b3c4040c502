"""Checks that the shared library exports what the public headers declare, and nothing else.

Usage: exports.py INCLUDE_FOLDER SHARED_LIBRARY STATIC_LIBRARY

The compiler lists the declarations, so one that lacks VEER_API is found too. The headers do not say for which
types a template is compiled; the static library, in which nothing is hidden from nm, does.
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

FUNCTIONS = {"FunctionDecl", "CXXMethodDecl", "CXXConstructorDecl", "CXXDestructorDecl", "CXXConversionDecl"}
SCOPES = {"NamespaceDecl", "CXXRecordDecl", "LinkageSpecDecl", "FriendDecl"}


def output_of(*command: str | Path, text: str = "") -> str:
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def demangle(symbols: Iterable[str], *options: str) -> list[str]:
    return output_of("c++filt", *options, text="\n".join(symbols)).splitlines()


def syntax_trees(include: Path) -> Iterator[dict]:
    """The top-level declarations with "veer" in their names. Clang prints one JSON text for each."""
    headers = sorted(include.glob("veer/*.h*"))
    source = "".join(f'#include "{header.resolve()}"\n' for header in headers)
    flags = ["-std=c++20", "-fsyntax-only", "-Xclang", "-ast-dump=json", "-Xclang", "-ast-dump-filter=veer"]
    dump = output_of("clang++-19", *flags, f"-I{include}", "-x", "c++", "-", text=source)
    return map(json.loads, re.split(r"^(?=\{)", dump, flags=re.MULTILINE)[1:])


def is_defined(function: dict) -> bool:
    """Whether a host can use the function without the library."""
    if any(function.get(key) for key in ("isImplicit", "explicitlyDefaulted", "explicitlyDeleted", "pure")):
        return True
    return any(child.get("kind") == "CompoundStmt" for child in function.get("inner", []))


def functions_in(node: dict, scope: str = "") -> Iterator[tuple[str, bool, bool]]:
    """(name, is a template, is defined): a function by its symbol, a template by its qualified name."""
    kind = node.get("kind")
    if kind in SCOPES:
        inner_scope = f"{scope}{node['name']}::" if "name" in node else scope
        for child in node.get("inner", []):
            yield from functions_in(child, inner_scope)
    elif kind in FUNCTIONS and "mangledName" in node:
        yield node["mangledName"], False, is_defined(node)
    elif kind == "FunctionTemplateDecl":
        pattern = next(child for child in node["inner"] if child["kind"] in FUNCTIONS)
        yield scope + node["name"], True, is_defined(pattern)


def declared(include: Path) -> tuple[set[str], set[str]]:
    """The signatures of the functions, and the names of the templates, that only the library can supply."""
    found = [function for tree in syntax_trees(include) for function in functions_in(tree)]
    inline = {name for name, _, defined in found if defined}
    symbols = {name for name, is_template, _ in found if not is_template} - inline
    templates = {name for name, is_template, defined in found if is_template and not defined}
    return set(demangle(symbols)), templates


def symbols_of(library: Path, *options: str) -> dict[str, str]:
    """The signature of each symbol, and for an instance of a function template that template's name."""
    symbols = output_of("nm", "--defined-only", "--extern-only", "--just-symbols", *options, library).split()
    names = (name.partition("<")[0] if name.endswith(">") else "" for name in demangle(symbols, "--no-params"))
    return dict(zip(demangle(symbols), (re.sub(r"\[abi:\w+\]", "", name) for name in names)))


def faults(include: Path, shared: Path, static: Path) -> list[str]:
    functions, templates = declared(include)
    compiled = symbols_of(static)
    instances = {signature for signature, name in compiled.items() if name in templates}
    # A template without a single instance stands for itself, and so shows up as missing.
    public = functions | instances | (templates - set(compiled.values()))
    exported = set(symbols_of(shared, "--dynamic"))
    print(f"{len(public)} public functions, {len(exported)} exported symbols")
    missing = [f"public, but not exported: {name}" for name in sorted(public - exported)]
    return missing + [f"exported, but not public: {name}" for name in sorted(exported - public)]


if __name__ == "__main__":
    sys.exit("\n".join(faults(*map(Path, sys.argv[1:]))) or 0)
