"""Weka's ARFF, whose declared types rule."""

import io
import re
from collections.abc import Iterator
from itertools import islice

import arff
import numpy as np
import pandas as pd
import pyarrow as pa

from id3core.data import limits
from id3core.data.cleaning import number_column, word_column
from id3core.data.errors import InputError
from id3core.data.words import MISSING, quote

QUOTED = r"'[^']*'" + r'|"[^"]*"'
NUMERIC = ("NUMERIC", "REAL", "INTEGER")


def is_arff(text: str) -> bool:
    lines = (line.strip() for line in text[: 2**18].splitlines())
    first = next((line for line in lines if line and not line.startswith("%")), "")
    return bool(re.match(r"@relation\s", first, re.IGNORECASE))


def read_arff(text: str) -> tuple[pd.DataFrame, list[str]]:
    """The table, and the columns that it declares to be categories."""
    lines = _Lines(text)
    try:
        content = arff.load(lines, return_type=arff.DENSE_GEN)
        types = dict(content["attributes"])
        limits.check_shape(0, len(types))
        chunks: list[list[pa.Array]] = [[] for _ in types]
        total = 0
        while batch := list(islice(content["data"], 1 + 50_000 // max(1, len(types)))):
            total += len(batch)
            limits.check_shape(total, len(types))
            for chunk, kind, cells in zip(
                chunks, types.values(), zip(*batch, strict=True), strict=True
            ):
                chunk.append(
                    pa.array(cells, pa.float64() if kind in NUMERIC else pa.large_string())
                )
    except InputError:
        raise
    except (arff.ArffException, ValueError, TypeError, IndexError, OverflowError):
        raise InputError(
            f"This ARFF file cannot be read at line {lines.number}, {quote(lines.last)}. "
            "Check it against the @attribute lines."
        ) from None
    if not total:
        raise InputError("This file has a header but no rows.")

    frame = {}
    for (name, kind), chunk in zip(types.items(), chunks, strict=True):
        cells = pa.chunked_array(chunk)
        if kind in NUMERIC:
            frame[name] = number_column(np.asarray(cells.to_numpy()))
        else:
            frame[name] = word_column(cells).replace([MISSING, ""], np.nan)
    return pd.DataFrame(frame), [name for name, kind in types.items() if isinstance(kind, list)]


class _Lines:
    """The file's lines, counted, and rid of forms that Weka accepts but the library does not."""

    def __init__(self, text: str) -> None:
        self.text, self.number, self.last = text, 0, ""

    def __iter__(self) -> Iterator[str]:
        for self.number, line in enumerate(io.StringIO(self.text, newline=None), 1):  # noqa: B020
            self.last = line = line.strip()
            if "%" in line:
                line = re.sub(rf"({QUOTED})|\s%.*", lambda match: match[1] or "", line)
            yield _plain_declaration(line) if line.startswith("@") else _plain_row(line)


def _plain_declaration(line: str) -> str:
    if line.lower().startswith("@relation"):
        return "@relation table"
    declared = re.match(rf"(?i)@attribute\s+({QUOTED}|[^\s{{]+)\s*(.*)", line)
    if declared is None:
        return line
    kind = re.sub(r"(?i)^(integer|real|numeric)\b.*", "numeric", declared[2])
    kind = re.sub(r"(?i)^date\b.*", "string", kind).replace("\t", " ")
    return f"@attribute {declared[1]} {kind}"


def _plain_row(line: str) -> str:
    if "," in line or line.startswith(("{", "%")):
        return line.removesuffix(",")
    return ",".join(re.findall(rf"{QUOTED}|\S+", line))
