"""Runs the benchmark programs, prints their results, and writes them as JSON and as a chart."""

import argparse
import json
import os
import platform
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Iterator

from headlines import headlines
from publish import rewrite_blocks
from results import Benchmark, Record
from tables import describe, markdown, summary

NATIVE = "build/release/bin/veer_bench"
SCRIPTS = {
    "yuka": ["node", "bindings/js/bench/main.js", "--json"],
    "js_calls": ["node", "bindings/js/bench/calls.js", "--json"],
    "lua_calls": ["luajit", "bindings/lua/bench/calls.lua", "build/release/lua/jit"],
}
OUTPUT = Path("build/bench")
DOCS = Path("docs")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench", add_help=False)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--agents", action="append", default=[])
    parser.add_argument("--repeats")
    parser.add_argument("--maps")
    parser.add_argument("--no-chart", action="store_true")
    parser.add_argument("--publish", action="store_true")
    arguments = parser.parse_intermixed_args()
    if arguments.publish and (arguments.names or arguments.agents or arguments.maps or arguments.no_chart):
        parser.error("--publish takes the whole benchmark: leave out names, --agents, --maps and --no-chart")
    return arguments


def commands(arguments: argparse.Namespace) -> list[list[str]]:
    flags = [word for count in arguments.agents for word in ("--agents", count)]
    if arguments.repeats:
        flags += ["--repeats", arguments.repeats]
    native_names = [name for name in arguments.names if name not in SCRIPTS]
    chosen = []
    if native_names or not arguments.names:
        chosen.append([NATIVE, *native_names, *flags, *(["--maps", arguments.maps] if arguments.maps else [])])
    chosen += [[*script, *flags] for name, script in SCRIPTS.items() if name in arguments.names or not arguments.names]
    return chosen


def records_of(command: list[str]) -> Iterator[Record]:
    """Ends this program if the command fails, which has then said why."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        yield from map(json.loads, process.stdout or [])
    if process.returncode != 0:
        print(f"bench: this ended with status {process.returncode}: {' '.join(command)}", file=sys.stderr)
        sys.exit(max(process.returncode, 1))


def measure(command: list[str], machine: Record) -> list[Benchmark]:
    """Prints each benchmark when it ends, and adds to `machine` what the program says of its build."""
    benchmarks: list[Benchmark] = []
    for record in records_of(command):
        if record["kind"] == "build":
            machine.update({key: value for key, value in record.items() if key != "kind"})
        elif record["kind"] == "start":
            benchmarks.append(Benchmark(record["benchmark"]))
            print(f"\n## {record['benchmark']}\n", flush=True)
        elif record["kind"] == "end":
            print(describe(benchmarks[-1]), flush=True)
        else:
            benchmarks[-1].add(record)
    return benchmarks


def processor_name() -> str:
    """With its generation, since a virtual machine's name often leaves that out."""
    listing = Path("/proc/cpuinfo")
    facts = dict(re.findall(r"^(.+?)\s*: (.+)", listing.read_text() if listing.exists() else "", re.MULTILINE))
    if "cpu family" not in facts:
        return platform.machine()
    return f"{facts['model name']} (family {facts['cpu family']}, model {facts['model']})"


def describe_machine(machine: Record) -> str:
    return markdown([[key.capitalize() for key in machine], [str(value) for value in machine.values()]])


def main() -> None:
    arguments = parse_arguments()
    machine: Record = {"processor": processor_name(), "cores": os.cpu_count(), "system": platform.system()}
    print("Times are the best round's, in nanoseconds for one agent and step. docs/performance.md has the method.")
    benchmarks = [each for command in commands(arguments) for each in measure(command, machine)]
    print(f"\n{summary(benchmarks)}\n\n{describe_machine(machine)}")

    OUTPUT.mkdir(parents=True, exist_ok=True)
    results, chart = OUTPUT / "results.json", OUTPUT / "chart.svg"
    document = {"machine": machine, "benchmarks": [each.as_json() for each in benchmarks]}
    results.write_text(json.dumps(document, indent=2) + "\n", encoding="utf-8")
    written = [results]
    chart.unlink(missing_ok=True)
    if not arguments.no_chart:
        from chart import draw_chart  # Matplotlib takes a second to load.

        if draw_chart(benchmarks, chart):
            written.append(chart)
    if arguments.publish:
        blocks = {each.name: describe(each) for each in benchmarks if each.name == "circles"}
        blocks |= {"machine": describe_machine(machine), "results": markdown(headlines(benchmarks))}
        written += rewrite_blocks(DOCS, blocks)
        written.append(shutil.copyfile(chart, DOCS / "pictures/performance.svg"))
    print("Wrote", ", ".join(map(str, written)))


main()
