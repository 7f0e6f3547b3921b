"""Run what the docs show. Each page is one sitting in an empty folder, in order.

A `sh` block's prepkit lines are run, a `python` block is run whole, and a block whose first line is
a comment naming a file is saved as that file.
"""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from support import run

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page(page, tmp_path):
    text = page.read_text("utf-8")
    for target in re.findall(r"\]\((?!http)([^)#]+)", text):
        assert (page.parent / target).exists(), target
    for language, block in re.findall(r"```(\w*)\n(.*?)```", text, re.S):
        if language == "python":
            subprocess.run([sys.executable, "-c", block], cwd=tmp_path, check=True)
        elif language == "sh":
            for line in re.findall(r"^prepkit (.*)", block, re.M):
                done = run(*shlex.split(line, comments=True), cwd=tmp_path)
                assert done.returncode == 0, (line, done.stderr)
        elif named := re.match(r"# (\S+\.\w+)\n", block):
            (tmp_path / named[1]).parent.mkdir(exist_ok=True)
            (tmp_path / named[1]).write_text(block, "utf-8")
