"""Plants faults in a small site, to show that tools/site/links.py finds them."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CHECK = Path(__file__).resolve().parents[2] / "tools/site/links.py"


class Links(unittest.TestCase):
    def test_faults(self):
        for markup, fault in [
            ('<a href="a%20b.html#there"></a> <a href="https://example.invalid/"></a>', ""),
            ('<a href="gone.html"></a>', "no file of the site"),
            ('<a href="../outside.html"></a>', "no file of the site"),
            ('<a href="/a%20b.html"></a>', "no file of the site"),
            ('<a href="a%20b.html#gone"></a>', "no such anchor"),
            ('<a href="#there"></a>', "no such anchor"),
            ('<script src="//example.invalid/a.js"></script>', "another host"),
            ('<link href="https://example.invalid/a.css">', "another host"),
        ]:
            with self.subTest(markup), tempfile.TemporaryDirectory() as folder:
                site = Path(folder, "site")
                site.mkdir()
                (site / "../outside.html").write_text("")
                (site / "a b.html").write_text('<h1 id="there"></h1>')
                (site / "index.html").write_text(markup)
                result = subprocess.run([sys.executable, CHECK, site], capture_output=True, text=True)
                self.assertEqual(result.returncode, 1 if fault else 0, result.stderr)
                self.assertIn(fault, result.stderr)


if __name__ == "__main__":
    unittest.main()
