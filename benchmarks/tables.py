"""The tables to time: public ones where they are present, and generated ones of varied shape."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

PUBLIC = Path(__file__).resolve().parents[2] / "shared" / "tables"
WORDS = np.array([f"value{n}" for n in range(5000)], object)


def generated(
    rows: int,
    categories: int = 0,
    numbers: int = 0,
    classes: int = 2,
    noise: float = 0.05,
    values: int = 4,
    telling: int = 4,
) -> pd.DataFrame:
    """The class follows the first `telling` columns, except in a `noise` share of the rows."""
    random = np.random.default_rng(rows + categories)
    codes = random.integers(0, 4, (categories, rows))
    codes[-1:] = random.integers(0, values, rows)
    measured = random.normal(size=(numbers, rows))
    merit = sum(random.uniform(1, 2) * column for column in [*codes[:telling], *measured[:telling]])
    kinds = np.searchsorted(np.quantile(merit, np.arange(1, classes) / classes), merit)
    kinds = np.where(random.random(rows) < noise, random.integers(0, classes, rows), kinds)
    words = {f"c{i}": pd.array(WORDS[column], dtype="str") for i, column in enumerate(codes)}
    frame = pd.DataFrame({**words, **{f"n{i}": column for i, column in enumerate(measured)}})
    return frame.assign(kind=pd.array(WORDS[kinds], dtype="str"))


def public(name: str) -> pd.DataFrame | None:
    path = PUBLIC / f"{name}.csv"
    if not path.exists():
        return None
    return pd.read_csv(path, dtype=None if name == "adult" else str, keep_default_na=False)


def of_categories() -> Iterator[tuple[str, pd.DataFrame]]:
    for name in ("car", "kr_vs_kp", "mushroom_uci", "nursery", "connect4"):
        if (frame := public(name)) is not None:
            yield name, frame
    yield "small", generated(2_000, 10)
    yield "noisy", generated(100_000, 20, noise=0.3)
    yield "wide", generated(10_000, 300)
    yield "deep", generated(100_000, 16, telling=16, noise=0)
    yield "50 classes", generated(50_000, 12, classes=50, telling=6)
    yield "3,000 values", generated(50_000, 10, values=3000)


def with_numbers() -> Iterator[tuple[str, pd.DataFrame]]:
    if (frame := public("adult")) is not None:
        yield "adult", frame
    yield "numbers", generated(10_000, numbers=10)
    yield "numbers", generated(100_000, numbers=10)
    yield "noisy", generated(50_000, numbers=10, noise=0.4)
    yield "wide", generated(10_000, numbers=100)
    yield "20 classes", generated(30_000, numbers=10, classes=20)
    yield "mixed", generated(100_000, 10, 5)


def for_presets() -> Iterator[tuple[str, pd.DataFrame]]:
    for name in ("nursery", "connect4", "adult"):
        if (frame := public(name)) is not None:
            yield name, frame
    yield "categories", generated(10_000, 20)
    yield "categories", generated(100_000, 20, noise=0.3)
    yield "numbers", generated(10_000, numbers=10)
    yield "numbers", generated(100_000, numbers=10)
    yield "5 classes", generated(30_000, 6, 6, classes=5, values=8)
    gaps = generated(30_000, 5, 5)
    is_gap = np.random.default_rng(0).random(gaps.shape) < [*[0.05] * 10, 0]
    yield "5% missing", gaps.mask(is_gap)


def described(name: str, frame: pd.DataFrame) -> str:
    return f"{name}, {len(frame):,} × {frame.shape[1] - 1}"
