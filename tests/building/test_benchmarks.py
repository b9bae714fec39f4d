"""The benchmarks use the package's private names, and so must follow when those change."""

import subprocess
import sys

from tests.support.sites import REPOSITORY


def test_each_benchmark_loads_and_has_its_figure_in_the_manual():
    command = [sys.executable, "-m", "benchmarks", "--help"]
    ran = subprocess.run(command, cwd=REPOSITORY, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    names = "".join(ran.stdout.split()).partition("[OPTIONS][")[2].partition("]")[0].split("|")
    assert "forms" in names
    manual = (REPOSITORY / "docs/performance.md").read_text(encoding="utf-8")
    assert [name for name in names if f"`{name}`" not in manual] == []
