"""Fitting, predicting and reading, against the peers."""

import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import pandas as pd
import psutil

import id3core
from benchmarks import tables
from benchmarks.peers import ScikitLearn, weka_milliseconds
from benchmarks.report import at_least, at_most, milliseconds, table

Rows = Iterator[list[object]]
SHAPES = {"categories": {"categories": 20}, "numbers": {"numbers": 20}}


def fit() -> None:
    header = ["Table", "ID3 Lab", "scikit-learn", "Weka", "Faster by (target)"]
    table("Fit, in milliseconds", header, _fits())


def presets() -> None:
    header = ["Table", "c4.5", "J48", "Faster by (target)", "cart", "scikit-learn"]
    table("C4.5 and CART, in milliseconds", [*header, header[3]], _preset_fits())


def predict() -> None:
    header = ["Tree from", "ID3 Lab", "scikit-learn", "Faster by (target)"]
    table("Predict 100,000 rows, in milliseconds", header, _predictions())


def read() -> None:
    header = ["File", "read_table", "pandas.read_csv", "As long (target)"]
    table("Read a 50 MB CSV, in milliseconds", header, _readings())


def scale() -> None:
    header = [
        "20 columns of",
        "Rows",
        "Fit, ms",
        "Peak MB",
        "scikit-learn's peak MB",
        "As much (target)",
    ]
    table("Ten times the rows", header, _scalings())


def _fits() -> Rows:
    for cases, is_numeric in ((tables.of_categories(), False), (tables.with_numbers(), True)):
        for name, frame in cases:
            ours, peer = milliseconds(partial(id3core.fit, frame), partial(ScikitLearn, frame))
            weka = None if is_numeric else weka_milliseconds(frame)
            target = 3 if is_numeric else 4 if len(frame) >= 10_000 else 2
            ratio = at_least(min(peer, weka or peer) / ours, target)
            yield [tables.described(name, frame), ours, peer, weka, ratio]


def _preset_fits() -> Rows:
    for name, frame in tables.for_presets():
        c45, cart, peer = milliseconds(
            partial(id3core.fit, frame, preset="c4.5"),
            partial(id3core.fit, frame, preset="cart"),
            partial(ScikitLearn, frame, "gini"),
        )
        j48 = weka_milliseconds(frame, "J48")
        row = [c45, j48, j48 and at_least(j48 / c45, 2), cart, peer, at_least(peer / cart, 3)]
        yield [tables.described(name, frame), *row]


def _predictions() -> Rows:
    cases = {
        "connect4": tables.public("connect4"),
        "adult": tables.public("adult"),
        "categories": tables.generated(100_000, 20),
        "mixed": tables.generated(100_000, 10, 5),
        "numbers": tables.generated(100_000, numbers=10),
    }
    for name, frame in cases.items():
        if frame is not None:
            rows = frame.sample(100_000, replace=True, random_state=0)
            tree, model = id3core.fit(frame), ScikitLearn(frame)
            ours, peer = milliseconds(partial(tree.predict, rows), partial(model.predict, rows))
            yield [tables.described(name, frame), ours, peer, at_least(peer / ours, 2)]


def _readings() -> Rows:
    cases = {
        "words": tables.generated(340_000, 20),
        "numbers": tables.generated(330_000, numbers=20).round(4),
        "both, with gaps": tables.generated(350_000, 10, 10).round(4).replace(0.0, None),
        "connect4": tables.public("connect4"),
        "adult": tables.public("adult"),
    }
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for name, frame in cases.items():
            if frame is not None:
                header, body = frame.to_csv(index=False).encode().split(b"\n", 1)
                path.write_bytes(header + b"\n" + body * round(50e6 / len(body)))
                ours, peer = milliseconds(
                    partial(id3core.read_table, path), partial(pd.read_csv, path, dtype=str)
                )
                yield [name, ours, peer, at_most(ours / peer, 1.5)]


def _scalings() -> Rows:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.feather"
        for name, shape in SHAPES.items():
            for rows in (10_000, 100_000, 1_000_000):
                frame = tables.generated(rows, **shape)
                frame.to_feather(path)
                (taken,) = milliseconds(partial(id3core.fit, frame))
                ours = _peak_in_new_process("ours", path)
                peer = _peak_in_new_process("peer", path) if rows == 1_000_000 else None
                yield [name, f"{rows:,}", taken, ours, peer, peer and at_most(ours / peer, 1)]


def _peak_in_new_process(who: str, path: Path) -> float:
    command = [sys.executable, "-m", "benchmarks.engine", who, str(path)]
    return float(subprocess.run(command, capture_output=True, check=True).stdout)


def _peak_megabytes(call: Callable[[], object]) -> float:
    """The most that the process's resident memory rises during the call."""
    process = psutil.Process()
    before = peak = process.memory_info().rss
    worker = threading.Thread(target=call)
    worker.start()
    while worker.is_alive():
        peak = max(peak, process.memory_info().rss)
        worker.join(0.001)
    return float(peak - before) / 2**20


if __name__ == "__main__":
    import pyarrow

    learner = id3core.fit if sys.argv[1] == "ours" else ScikitLearn
    loaded = pd.read_feather(sys.argv[2])
    pyarrow.default_memory_pool().release_unused()
    print(_peak_megabytes(partial(learner, loaded)))
