"""Plants faults in a small tree, to show that the checks in this folder find them."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent


class Checks(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()

    def write(self, name, text=""):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text)
        return name

    def check(self, script, *arguments):
        environment = {**os.environ, "XDG_CACHE_HOME": str(self.root / "cache")}
        command = [sys.executable, "-B", HERE / script, *arguments]
        return subprocess.run(command, cwd=self.root, env=environment, capture_output=True, text=True)

    def expect(self, result, status, words=""):
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        self.assertIn(words, result.stdout)

    def test_layers(self):
        for header in ("src/math/low.hpp", "src/world/high.hpp", "include/veer/world.hpp"):
            self.write(header)
        for file, include, fault in [
            ("src/spatial/a.cpp", "math/low.hpp", None),
            ("src/spatial/a.cpp", "world/high.hpp", "spatial may not include world"),
            ("src/spatial/a.cpp", "../world/high.hpp", "spatial may not include world"),
            ("src/world/a.cpp", "nlohmann/json.hpp", "nothing but Highway"),
            ("include/veer/vec.hpp", "veer/world.hpp", "math may not include world"),
            ("include/veer/unheard_of.hpp", "vector", "has no layer"),
            ("apps/cli/a.cpp", "math/low.hpp", "private headers"),
        ]:
            result = self.check("layers.py", self.write(file, f'#include "{include}"'))
            self.expect(result, 1 if fault else 0, fault or "")

    def test_the_world_names_no_feature(self):
        self.write("include/veer/components/ball.hpp", "struct Ball {\n static constexpr std::string_view type_name")
        check = lambda file, text: self.check("layers.py", self.write(file, text))
        self.expect(check("src/features/a.cpp", "find<Ball>();"), 0)
        self.expect(check("src/world/a.cpp", "Ballast b;  // no Ball"), 0)
        self.expect(check("src/world/a.cpp", "find<Ball>();"), 1, "may not name Ball")
        self.expect(check("src/world/a.cpp", '#include "veer/components/ball.hpp"'), 1, "may not include features")

    def test_portability(self):
        check = lambda file, text: self.check("portability.py", self.write(file, text))
        self.expect(check("src/math/a.cpp", "x = detail::sin(y);  // not std::sin(y)"), 0)
        self.expect(check("src/scene/a.cpp", "x = std::sin(y);"), 0)
        self.expect(check("src/math/a.cpp", "\nx = std::sin(y);"), 1, "a.cpp:2: std::sin")

        self.write("a.cpp", 'extern "C" float cosf(float); float f(float x) { return cosf(x); }')
        subprocess.run("g++ -c a.cpp && ar rc a.a a.o", shell=True, cwd=self.root, check=True)
        self.expect(self.check("portability.py", "a.a"), 1, "calls cosf")

    def test_tidy(self):
        self.write(".clang-tidy", "{Checks: '-*,modernize-use-nullptr', WarningsAsErrors: '*', HeaderFilterRegex: .}")
        self.write("src/shared.hpp")
        files = [
            self.write("src/a.cpp", '#include "shared.hpp"\nstatic int twice;'),
            self.write("src/b.cpp", "static int twice;"),
            self.write("src/c.cpp", "\nint* c = 0;"),
        ]
        paths = [str(self.root / file) for file in files]
        database = [{"directory": str(self.root), "file": path, "command": f"g++ -o x.o -c {path}"} for path in paths]
        self.write("compile_commands.json", json.dumps(database))
        tidy = lambda: self.check("tidy.py", "--build", ".", *files)

        self.expect(tidy(), 1, "c.cpp:2:")
        self.expect(tidy(), 1, "1 to check")
        self.write("src/c.cpp")
        self.expect(tidy(), 0)
        self.write("src/shared.hpp", "int* shared = 0;")
        self.expect(tidy(), 1, "shared.hpp:1:")


if __name__ == "__main__":
    unittest.main()
