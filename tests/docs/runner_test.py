"""Shows that run_examples.py fails for each kind of bad example. Usage: runner_test.py BUILD_FOLDER"""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

BUILD = sys.argv.pop(1)


def block(language, code, marks=""):
    return f"{marks}\n```{language}\n{code}\n```\n"


def run(page):
    with tempfile.NamedTemporaryFile("w", suffix=".md") as file:
        file.write(page)
        file.flush()
        command = [sys.executable, Path(__file__).with_name("run_examples.py"), "--build", BUILD, file.name]
        return subprocess.run(command, capture_output=True, text=True)


class Runner(unittest.TestCase):
    def test_bad_pages_fail(self):
        for page, message in [
            (block("", "anything"), "cannot be run"),
            (block("rust", "fn main() {}"), "cannot be run"),
            (block("rust", "fn main() {}", "<!-- not run -->"), "say why"),
            (block("cmake", "no such line", "<!-- from: CMakeLists.txt -->"), "are not in"),
            (block("sh", "true", "<!-- check: false -->\nProse."), "no block follows"),
            (block("sh", "true", "<!-- continued -->"), "no sh block to continue"),
            (block("sh", "veer run nothing\ntrue"), "status 2"),
            (block("sh", "./dev nothing"), "has no nothing"),
            (block("console", "$ echo 1\n2"), "it prints"),
            (block("console", "$ false\n$ echo 1\n1"), "status 1"),
            (block("json", '"Agent": {"maxSped": 1}'), "maxSpeed"),
            (block("json", '{"a": }'), "Expecting value"),
            (block("c", "int two = 2;", "<!-- check: assert(two == 3); -->"), ".md:1: main: Assertion"),
            (block("cpp", "int main() { return missing; }"), ".md:3:"),
        ]:
            with self.subTest(page):
                result = run(page)
                self.assertEqual(result.returncode, 1)
                self.assertIn(message, result.stdout)

    def test_marks_join_blocks_and_every_block_is_counted(self):
        page = block("sh", "b=$a$a", "<!-- setup: a=1 -->") + block("text", "output")
        page += block("sh", "c=$b$b", "<!-- continued -->\n<!-- check:\n[ $c = 1111 ]\n-->")
        page += block("sh", "false", "<!-- not run: it fails -->")
        self.assertIn("Blocks: 2 run, 1 plain text, 1 not run. Failed: 0.", run(page).stdout)


unittest.main()
