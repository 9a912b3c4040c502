"""Plants faults in a small tree, to show that the checks in this folder find them."""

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
        command = [sys.executable, "-B", HERE / script, *arguments]
        return subprocess.run(command, cwd=self.root, capture_output=True, text=True)

    def expect(self, result, status, words=""):
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        self.assertIn(words, result.stdout)

    def test_layers(self):
        for header in ("src/math/low.hpp", "src/world/high.hpp", "include/veer/world.hpp"):
            self.write(header)
        for feature in ("basic", "flock"):
            self.write(f"src/features/{feature}/rule.hpp")
        for file, include, fault in [
            ("src/spatial/a.cpp", "math/low.hpp", None),
            ("src/spatial/a.cpp", "world/high.hpp", "spatial may not include world"),
            ("src/spatial/a.cpp", "../world/high.hpp", "spatial may not include world"),
            ("src/features/flock/a.cpp", "features/flock/rule.hpp", None),
            ("src/features/crowd/a.cpp", "features/basic/rule.hpp", None),
            ("src/features/crowd/a.cpp", "features/flock/rule.hpp", "no other but basic"),
            ("src/world/a.cpp", "rapidjson/reader.h", "nothing but Highway"),
            ("include/veer/vec.hpp", "veer/world.hpp", "math may not include world"),
            ("include/veer/unheard_of.hpp", "vector", "has no layer"),
            ("apps/cli/a.cpp", "math/low.hpp", "private headers"),
        ]:
            result = self.check("layers.py", self.write(file, f'#include "{include}"'))
            self.expect(result, 1 if fault else 0, fault or "")

    def test_the_world_names_no_feature(self):
        self.write("include/veer/components/ball.hpp", "struct Ball {\n static constexpr std::string_view type_name")

        def check(file, text):
            return self.check("layers.py", self.write(file, text))

        self.expect(check("src/features/a.cpp", "find<Ball>();"), 0)
        self.expect(check("src/world/a.cpp", "Ballast b;  // no Ball"), 0)
        self.expect(check("src/world/a.cpp", "find<Ball>();"), 1, "may not name Ball")
        self.expect(check("src/world/a.cpp", '#include "veer/components/ball.hpp"'), 1, "may not include features")

    def test_portability(self):
        def check(file, text):
            return self.check("portability.py", self.write(file, text))

        self.expect(check("src/math/a.cpp", "x = detail::sin(y);  // not std::sin(y)"), 0)
        self.expect(check("src/scene/a.cpp", "x = std::sin(y);"), 0)
        self.expect(check("src/math/a.cpp", "\nx = std::sin(y);"), 1, "a.cpp:2: std::sin")

        self.write("a.cpp", 'extern "C" float cosf(float); float f(float x) { return cosf(x); }')
        subprocess.run("g++ -c a.cpp && ar rc a.a a.o", shell=True, cwd=self.root, check=True)
        self.expect(self.check("portability.py", "a.a"), 1, "calls cosf")

    def test_tidy_sees_into_a_unity_build(self):
        self.write("src/a.cpp", "\nint* a = 0;")
        unity = self.write("unity.cxx", f'#include "{self.root}/src/a.cpp"  // NOLINT')
        command = ["clang-tidy-19", f"--config-file={HERE.parents[1] / '.clang-tidy'}", unity, "--"]
        self.expect(subprocess.run(command, cwd=self.root, capture_output=True, text=True), 1, "a.cpp:2:")


if __name__ == "__main__":
    unittest.main()
