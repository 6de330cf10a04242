"""Runs the benchmarks that are named, or all of them, and prints Markdown."""

import os
import platform
import sys
from importlib.metadata import version

from benchmarks import engine, homework, room, screen, waits

PARTS = {
    "steps": screen.steps,
    "hall": room.hall,
    "fit": engine.fit,
    "presets": engine.presets,
    "predict": engine.predict,
    "read": engine.read,
    "scale": engine.scale,
    "pages": screen.pages,
    "waits": waits.waits,
    "memory": room.memory,
    "marking": homework.marking,
}

if not PARTS.keys() >= set(sys.argv[1:]):
    sys.exit(f"usage: python -m benchmarks [{' '.join(PARTS)}]")
libraries = ", ".join(f"{n} {version(n)}" for n in ("numpy", "pandas", "streamlit", "scikit-learn"))
print(
    f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}, {libraries}"
)
for name in sys.argv[1:] or PARTS:
    PARTS[name]()
