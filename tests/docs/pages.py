"""Reads the code blocks of a Markdown page, and the marks above them. docs/examples.md describes the marks."""

import re
import textwrap
from dataclasses import dataclass, field
from pathlib import Path

MARK = r"<!--\s*(setup|check|continued|from|not run)\b:?((?:(?!-->).)*)-->"
FENCE = r"^[ \t]*(?P<fence>```+|~~~+)(?P<language>[^\n]*)\n(?P<code>.*?)^[ \t]*(?P=fence)[ \t]*$"
ITEM = re.compile(f"{MARK}|{FENCE}", re.DOTALL | re.MULTILINE)


class Fault(Exception):
    """What is wrong with an example."""


@dataclass
class Piece:
    line: int
    code: str


@dataclass
class Block:
    page: Path
    line: int  # Of the opening fence.
    language: str
    code: str
    marks: dict[str, Piece] = field(default_factory=dict)

    @property
    def place(self) -> str:
        return f"{self.page}:{self.line}"

    def pieces(self) -> list[Piece]:
        """The code with its hidden set-up and check."""
        pieces = [self.marks.get("setup"), Piece(self.line + 1, self.code), self.marks.get("check")]
        return [piece for piece in pieces if piece]


@dataclass
class Example:
    """A block and those that continue it."""

    blocks: list[Block]

    @property
    def first(self) -> Block:
        return self.blocks[0]

    def pieces(self) -> list[Piece]:
        return [piece for block in self.blocks for piece in block.pieces()]

    def code(self) -> str:
        return "".join(piece.code.rstrip() + "\n" for piece in self.pieces())


def read_blocks(page: Path) -> list[Block]:
    text = page.read_text(encoding="utf-8")
    blocks: list[Block] = []
    marks: dict[str, Piece] = {}
    end = 0
    for item in ITEM.finditer(text):
        if marks and text[end : item.start()].strip():
            break
        end = item.end()
        line = text.count("\n", 0, item.start()) + 1
        if item["fence"]:
            blocks.append(Block(page, line, item["language"].strip(), textwrap.dedent(item["code"]), marks))
            marks = {}
        elif item[1] in marks:
            raise Fault(f'{page}:{line}: a block takes one "{item[1]}" mark; it may have several lines')
        else:
            marks[item[1]] = Piece(line, item[2])
    if marks:
        raise Fault(f"{page}:{min(mark.line for mark in marks.values())}: no block follows this mark directly")
    return blocks


def join_examples(blocks: list[Block]) -> list[Example]:
    """The examples in the blocks of one page."""
    examples: list[Example] = []
    for block in blocks:
        earlier = [example for example in examples if example.first.language == block.language]
        if "continued" not in block.marks:
            examples.append(Example([block]))
        elif earlier:
            earlier[-1].blocks.append(block)
        else:
            raise Fault(f"{block.place}: there is no {block.language} block to continue")
    return examples
