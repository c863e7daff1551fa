"""Time the worksheets of a class, in each format: uv run python benchmarks/worksheets.py [STUDENTS]"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

students = sys.argv[1] if len(sys.argv) > 1 else "100"
for form in ("pdf", "latex", "moodle", "qti"):
    with tempfile.TemporaryDirectory() as folder:
        command = ["gametree", "worksheet", "-o", folder, "--students", students, "--seed", "1", "--format", form]
        began, used = time.perf_counter(), sum(os.times()[2:4])
        subprocess.run([sys.executable, "-m", *command], check=True, capture_output=True)
        seconds, used = time.perf_counter() - began, sum(os.times()[2:4]) - used
        size = sum(file.stat().st_size for file in Path(folder).rglob("*"))
        print(f"{form}: {students} students in {seconds:.1f} s ({used:.1f} s of processor time), {size / 1e6:.1f} MB")
