"""Time and memory as the rows grow. Each fit has a process of its own, with only ngml in it."""

import random
import subprocess
import sys
import time
from pathlib import Path

import ngml

STATUS = Path("/proc/self/status")


def overlapping(m, n):
    generator = random.Random(0)
    y = [i % 2 for i in range(m)]
    return [[generator.gauss(0.7 * label, 1) for _ in range(n)] for label in y], y


def peak_megabytes():
    words = STATUS.read_text().split()
    return int(words[words.index("VmHWM:") + 1]) * 1024 / 1e6


def growth(name):
    model = name.split()[-1]
    sizes = [10_000] if model == "KernelSVM" else [10_000, 100_000]
    runs = [subprocess.check_output([sys.executable, __file__, model, str(m)]) for m in sizes]
    return "; ".join(run.decode().strip() for run in runs)


if __name__ == "__main__":
    model, m = getattr(ngml, sys.argv[1])(), int(sys.argv[2])
    X, y = overlapping(m, 5)  # so many are support vectors that the kernel cache overflows
    before = time.process_time()
    model.fit(X, y)
    memory = f", {peak_megabytes():.0f} MB" if STATUS.exists() else ""
    print(f"{m:,} rows: {time.process_time() - before:.2f} s{memory}")
