"""Runs an example in each language. A runner works in an empty folder, and raises Fault if the example fails."""

import functools
import json
import os
import re
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from pages import Example, Fault

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
INCLUDE = re.compile(r"^#include .*$", re.MULTILINE)


def run(command: list, folder: Path, **environment: str) -> str:
    """The command's output, with its errors."""
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    try:
        result = subprocess.run(command, cwd=folder, env=os.environ | environment, text=True, timeout=900, **streams)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Fault(error) from error
    if result.returncode != 0:
        raise Fault(f"{Path(command[0]).name} ended with status {result.returncode}\n{result.stdout[:4000]}")
    return result.stdout


@dataclass(eq=False)
class Context:
    build: Path
    dist: Path
    scratch: Path  # Above every example's folder.
    examples: list[Example]  # All that will be run.

    def built(self, path: Path) -> Path:
        if not path.exists():
            raise Fault(f"{path} is missing; run ./dev {'package' if path.is_relative_to(self.dist) else 'build'}")
        return path


# C and C++


def is_program(example: Example) -> bool:
    return re.search(r"^int main\(", example.code(), re.MULTILINE) is not None


def numbered(example: Example) -> str:
    """The code, such that the compiler and assert name the page's own lines."""
    return "".join(f'#line {piece.line} "{example.first.page}"\n{piece.code}\n' for piece in example.pieces())


def includes_of(examples: list[Example]) -> str:
    return "".join(f"{line}\n" for example in examples for line in INCLUDE.findall(example.code()))


def compile_program(context: Context, source: Path, text: str) -> Path:
    source.write_text(text, encoding="utf-8")
    is_c = source.suffix == ".c"
    compiler = [os.environ.get("CC", "cc"), "-std=c99"] if is_c else [os.environ.get("CXX", "c++"), "-std=c++20"]
    warnings = ["-Wall", "-Werror", "-Wno-unused"]
    libraries = [context.built(context.build / "src/libveer.a"), "-lstdc++", "-lm", "-pthread"]
    program = source.with_suffix("")
    run([*compiler, *warnings, f"-I{ROOT}/include", f"-I{HERE}", source, *libraries, "-o", program], source.parent)
    return program


def cpp_fragments(context: Context) -> list[Example]:
    return [example for example in context.examples if example.first.language == "cpp" and not is_program(example)]


@functools.cache
def fragment_program(context: Context) -> Path | Fault:
    """All C++ fragments as one program, since the time goes into the headers. Its argument picks one."""
    fragments = cpp_fragments(context)
    text = '#include "host.hpp"\n' + includes_of(fragments)
    for index, example in enumerate(fragments):
        text += f"void example_{index}(bool& reached_end) {{\n{INCLUDE.sub('', numbered(example))}"
        text += "reached_end = true;\n}\n"
    names = ", ".join(f"example_{index}" for index in range(len(fragments)))
    text += f"int main(int, char** arguments) {{ return run_example({{{names}}}, arguments[1]); }}\n"
    try:
        return compile_program(context, context.scratch / "fragments.cpp", text)
    except Fault as fault:
        return fault


def run_cpp(context: Context, example: Example, folder: Path) -> None:
    if is_program(example):
        run([compile_program(context, folder / "example.cpp", numbered(example))], folder)
        return
    index = cpp_fragments(context).index(example)
    program = fragment_program(context)
    if isinstance(program, Fault):
        if index == 0:  # Once is enough.
            raise Fault(f"no C++ fragment has run, since they are compiled together: {program}")
        return
    run([program, str(index)], folder)


def run_c(context: Context, example: Example, folder: Path) -> None:
    text = numbered(example)
    if not is_program(example):
        headers = "".join(f"#include <{name}.h>\n" for name in "assert math stdio stdlib string veer/veer".split())
        text = f"{headers}{includes_of([example])}int main(void) {{\n{INCLUDE.sub('', text)}}}\n"
    run([compile_program(context, folder / "example.c", text)], folder)


# JavaScript and Lua, against the packages


@functools.cache
def install_npm_package(context: Context) -> None:
    version = json.loads((ROOT / "bindings/js/package.json").read_text())["version"]
    package = context.built(context.dist / f"veer-steering-{version}.tgz")
    (context.scratch / "package.json").write_text('{"private": true}')
    run(["npm", "install", "--no-audit", "--no-fund", package], context.scratch)


def run_js(context: Context, example: Example, folder: Path) -> None:
    install_npm_package(context)
    source = folder / f"example.m{example.first.language}"
    source.write_text(example.code(), encoding="utf-8")
    if source.suffix == ".mts":
        compiler = ROOT / "node_modules/.bin/tsc"
        run([compiler, "--noCheck", "--target", "es2022", "--module", "nodenext", source], folder)
    (folder / "assert.cjs").write_text('globalThis.assert = require("node:assert");')
    run(["node", "--require", "./assert.cjs", "example.mjs"], folder)


def run_lua(context: Context, example: Example, folder: Path) -> None:
    (folder / "example.lua").write_text(example.code(), encoding="utf-8")
    for interpreter, flavor in (("lua5.4", "5.4"), ("luajit", "jit")):
        module = context.built(context.dist / "lua" / flavor / "veer.so")
        run([interpreter, "example.lua"], folder, LUA_CPATH=str(module.with_name("?.so")))


# C#, against the library that ./dev dotnet has built

CSHARP_PROJECT = """<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <TargetFramework>net10.0</TargetFramework>
    <LangVersion>9</LangVersion>
    <Nullable>enable</Nullable>
    <TreatWarningsAsErrors>true</TreatWarningsAsErrors>
    <EnableNETAnalyzers>false</EnableNETAnalyzers>
    <NoWarn>CS0649</NoWarn>
  </PropertyGroup>
  <ItemGroup>
    <Reference Include="{library}/Veer.dll" />
    <None Include="{library}/libveer_native.so" Link="libveer_native.so" CopyToOutputDirectory="Always" />
  </ItemGroup>
</Project>
"""
CSHARP_MAIN = """static class Manual {
    public static void Assert(bool condition) { if (!condition) throw new System.Exception("The check has failed."); }
    static void Main(string[] args) =>
        System.Type.GetType($"Example{args[0]}.Code")!.GetMethod("Run")!.Invoke(null, null);
}
"""
CSHARP_USING = re.compile(r"^using [\w.]+;$", re.MULTILINE)
CSHARP_TYPE = re.compile(r"^(?:struct|enum) .*?^\}$", re.MULTILINE | re.DOTALL)


def csharp_examples(context: Context) -> list[Example]:
    return [example for example in context.examples if example.first.language == "csharp"]


@functools.cache
def csharp_program(context: Context) -> Path | Fault:
    """All examples as one program, each in a namespace with its own usings and types. Its argument picks one."""
    folder, text = context.scratch / "csharp", CSHARP_MAIN
    for index, example in enumerate(csharp_examples(context)):
        code = numbered(example)
        head = "\n".join([*CSHARP_USING.findall(code), "using static Manual;", *CSHARP_TYPE.findall(code)])
        body = CSHARP_TYPE.sub(lambda found: "\n" * found[0].count("\n"), CSHARP_USING.sub("", code))
        text += f"namespace Example{index} {{\n{head}\n"
        text += f"static class Code {{ public static void Run() {{\n{body}}} }} }}\n"
    folder.mkdir()
    (folder / "Manual.cs").write_text(text, encoding="utf-8")
    library = context.build.parent / "dotnet/artifacts/bin/Veer/release"
    (folder / "Manual.csproj").write_text(CSHARP_PROJECT.format(library=library), encoding="utf-8")
    try:
        if "DOTNET" not in os.environ:
            raise Fault("run ./dev dotnet")
        run([os.environ["DOTNET"], "build", "--verbosity", "quiet", "--output", "out"], folder)
    except Fault as fault:
        return fault
    return folder / "out/Manual.dll"


def run_csharp(context: Context, example: Example, folder: Path) -> None:
    index, program = csharp_examples(context).index(example), csharp_program(context)
    if not isinstance(program, Fault):
        run([os.environ["DOTNET"], program, str(index)], folder)
    elif index == 0:
        raise Fault(f"no C# example has run, since they are compiled together: {program}")


# The program


def run_shell(context: Context, script: str, folder: Path) -> str:
    """Runs as if from the repository's root. A line of ./dev is only checked to name a command."""
    programs = context.built(context.build / "bin/veer").parent
    (folder / "build").mkdir()
    (folder / "build/release").symlink_to(context.build)
    (folder / "scenes").symlink_to(ROOT / "scenes")
    (folder / "dev").write_text('#!/bin/sh\n[ -f "$COMMANDS/$1.sh" ] || { echo "./dev has no $1"; exit 1; }\n')
    (folder / "dev").chmod(0o755)
    path = f"{programs}{os.pathsep}{os.environ['PATH']}"
    return run(["bash", "-o", "pipefail", "-c", script], folder, PATH=path, COMMANDS=str(ROOT / "tools/commands"))


def run_sh(context: Context, example: Example, folder: Path) -> None:
    run_shell(context, "set -eu\n" + example.code(), folder)


def run_console(context: Context, example: Example, folder: Path) -> None:
    """The lines after "$ " are run. What a command is shown to print it must print; if nothing, it must succeed."""
    script, shown = "", []
    for session in re.split(r"^\$ ", example.code(), flags=re.MULTILINE)[1:]:
        command, _, output = session.partition("\n")
        script += f"{command}\n" + ("" if output.strip() else "[ $? = 0 ] || exit\n")
        shown.append(output)
    printed = run_shell(context, script + "true", folder)
    if not all(output in printed for output in shown):
        raise Fault(f"it prints:\n{printed}")


def as_scene(record: dict, is_fragment: bool) -> dict | None:
    """The scene that a record is, or that its entities or components make. None for other JSON."""
    if any(isinstance(record.get(key), dict) for key in ("entities", "prefabs", "settings")):
        return record
    if all(isinstance(item, dict) and {"components", "prefab"} & set(item) for item in record.values()):
        return {"entities": record}
    if is_fragment and all(key[0].isupper() for key in record):
        return {"entities": {"Example": {"components": record}}}
    return None


def run_json(context: Context, example: Example, folder: Path) -> None:
    """It is one text, one text a line, or the members of an object."""
    text = example.code().strip()
    is_fragment = text.startswith('"')
    texts = [f"{{{text}}}"] if is_fragment else re.split(r"(?<=\})\n(?=\{)", text)
    try:
        values = [json.loads(text) for text in texts]
    except ValueError as error:
        raise Fault(error) from error
    for value in values:
        if isinstance(value, dict) and (scene := as_scene(value, is_fragment)):
            (folder / "example.json").write_text(json.dumps(scene))
            # A fragment may name entities that it does not show, which only `check` refuses.
            command = ["run", "--ticks", "10"] if is_fragment else ["check"]
            run([context.built(context.build / "bin/veer"), *command, "example.json"], folder)


RUNNERS: dict[str, Callable[[Context, Example, Path], None]] = {
    "cpp": run_cpp,
    "c": run_c,
    "js": run_js,
    "ts": run_js,
    "lua": run_lua,
    "csharp": run_csharp,
    "sh": run_sh,
    "console": run_console,
    "json": run_json,
}
