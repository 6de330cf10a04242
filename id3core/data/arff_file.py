"""Weka's ARFF, whose declared types rule."""

import io
import re
from itertools import islice

import arff
import numpy as np
import pandas as pd
import pyarrow as pa

from id3core.data import limits
from id3core.data.cleaning import number_column, word_column
from id3core.data.errors import InputError
from id3core.data.words import MISSING, clip

NUMERIC = ("NUMERIC", "REAL", "INTEGER")


def is_arff(text: str) -> bool:
    lines = (line.strip() for line in text[: 2**18].splitlines())
    first = next((line for line in lines if line and not line.startswith("%")), "")
    return bool(re.match(r"@relation\s", first, re.IGNORECASE))


def read_arff(text: str) -> tuple[pd.DataFrame, list[str]]:
    """The table, and the columns that it declares to be categories."""
    try:
        # The library knows neither dates nor tabs in a declaration; Weka accepts both.
        content = arff.load(map(_plain_declaration, io.StringIO(text)), return_type=arff.DENSE_GEN)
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
    except arff.ArffException as error:
        raise InputError(f"This ARFF file cannot be read. {_reason(error)}") from None
    except (ValueError, TypeError, IndexError, OverflowError):
        raise InputError("This ARFF file cannot be read: its rows do not fit its header.") from None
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


def _plain_declaration(line: str) -> str:
    if not line.lstrip().startswith("@"):
        return line
    line = line.strip().replace("\t", " ")
    if line.lower().startswith("@relation"):
        return "@relation table"
    line = re.sub(r"(?i)\sinteger$", " numeric", line)  # Weka does not round these
    return re.sub(r"(?i)^(@attribute\s+('.*?'|\S+))\s+date\b.*", r"\1 string", line)


def _reason(error: Exception) -> str:
    try:
        return clip(str(error), 200)
    except (TypeError, ValueError):  # the library trips over a % in the line that it quotes
        return "One of its rows does not fit its header."
