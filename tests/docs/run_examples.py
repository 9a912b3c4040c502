"""Runs the code blocks of the manual. docs/examples.md says how to write one."""

import argparse
import sys
import tempfile
from collections import Counter
from pathlib import Path

sys.dont_write_bytecode = True

from languages import ROOT, RUNNERS, Context  # noqa: E402
from pages import Block, Example, Fault, join_examples, read_blocks  # noqa: E402

PAGES = ("README.md", "docs/*.md", "bindings/*/README.md")


def check_excerpt(block: Block) -> None:
    def bare(text: str) -> str:
        return "".join(f"\n{line.strip()}" for line in text.splitlines() if line.strip()) + "\n"

    name = block.marks["from"].code.strip()
    if not (ROOT / name).is_file() or bare(block.code) not in bare((ROOT / name).read_text(encoding="utf-8")):
        raise Fault(f"{block.place}: these lines are not in {name}")


def treatment_of(block: Block) -> str:
    if "not run" in block.marks:
        if not block.marks["not run"].code.strip():
            raise Fault(f"{block.place}: say why it is not run")
        print(f"{block.place}: not run: {block.marks['not run'].code.strip()}")
        return "not run"
    if "from" in block.marks:
        check_excerpt(block)
        return "excerpts"
    if block.language == "text":
        return "plain text"
    if block.language not in RUNNERS:
        raise Fault(f'{block.place}: a block in "{block.language}" cannot be run; see docs/examples.md')
    return "run"


def collect(pages: list[Path], languages: list[str], tally: Counter, faults: list[str]) -> list[Example]:
    """The examples to run. Every block is counted in `tally`, or its page has an entry in `faults`."""
    examples = []
    for page in pages:
        try:
            to_run = []
            for block in read_blocks(page):
                treatment = treatment_of(block)
                if treatment == "run" and block.language not in languages:
                    treatment = "in other languages"
                tally[treatment] += 1
                if treatment == "run":
                    to_run.append(block)
            examples += join_examples(to_run)
        except Fault as fault:
            faults.append(str(fault))
    return examples


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    manual = [page for pattern in PAGES for page in sorted(ROOT.glob(pattern))]
    parser.add_argument("pages", nargs="*", type=Path, default=manual)
    parser.add_argument("--only", nargs="+", choices=RUNNERS, default=list(RUNNERS), help="the languages to run")
    parser.add_argument("--without", nargs="+", choices=RUNNERS, default=[], help="the languages to leave")
    parser.add_argument("--build", type=Path, default=ROOT / "build/release", help="has the library and the program")
    parser.add_argument("--dist", type=Path, default=ROOT / "dist", help="has the JavaScript and Lua packages")
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    languages = [language for language in arguments.only if language not in arguments.without]
    tally: Counter = Counter()
    faults: list[str] = []
    examples = collect(arguments.pages, languages, tally, faults)
    with tempfile.TemporaryDirectory() as scratch:
        context = Context(arguments.build.resolve(), arguments.dist.resolve(), Path(scratch), examples)
        for example in examples:
            try:
                RUNNERS[example.first.language](context, example, Path(tempfile.mkdtemp(dir=scratch)))
            except Fault as fault:
                faults.append(f"{example.first.place}: {fault}")
    for fault in faults:
        print(fault)
    counts = ", ".join(f"{count} {treatment}" for treatment, count in tally.most_common())
    print(f"Blocks: {counts or 'none'}. Failed: {len(faults)}.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
