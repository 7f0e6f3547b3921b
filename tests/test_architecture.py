"""Each import guard can fail."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
BREACHES = {
    "dice.py": "import prepkit.cli",
    "maps/legend.py": "import prepkit.world",
    "typeset/ink.py": "import svgwrite",
}


def test_each_contract_notices_a_breach(tmp_path):
    shutil.copytree(
        ROOT / "prepkit", tmp_path / "prepkit", ignore=shutil.ignore_patterns("core", "__pycache__")
    )
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    for name, line in BREACHES.items():
        with (tmp_path / "prepkit" / name).open("a") as file:
            file.write(f"\n{line}\n")
    command = [
        sys.executable,
        "-c",
        "from importlinter.cli import lint_imports_command as lint; lint()",
    ]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8").stdout
    assert "0 kept, 3 broken" in report
