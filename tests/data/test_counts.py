"""A row that stands for many. The two exercises are Han and Kamber's, and Tan's."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest

from id3core.data.counts import counted
from id3core.data.errors import InputError
from id3core.data.names import class_names
from id3core.data.read import read_table
from id3core.data.table import Kind, Table


def table_of(counts, target, **columns):
    table = Table.from_frame(pd.DataFrame(columns))
    for name in counts:
        table = table.with_role(name, kind=Kind.COUNTS)
    return table.with_target(target)


def lines(table):
    """Each line's row number, and its cells."""
    return [(row + 1, *cells) for row, *cells in counted(table).frame.itertuples()]


def test_a_table_with_no_counts_is_left_as_it_is():
    table = table_of([], "c", a=["x"], c=["p"])
    assert counted(table) is table
    assert table.counts is None


def test_one_count_column_is_the_weight_and_rows_of_none_go():
    table = counted(table_of("n", "c", n=[3, 0, 2], a=list("xyz"), c=list("pqq")))
    assert lines(table) == [(1, "x", "p", 3), (3, "z", "q", 2)]
    assert [role.column for role in table.attributes] == ["a"]
    assert (table.counts.tolist(), table.counts.dtype) == ([3, 2], np.int64)
    assert table.take(np.array([1])).counts.tolist() == [2]
    assert counted(table) is table


def test_weights_may_be_fractions():
    counts = counted(table_of("n", "c", a=list("xy"), c=list("pq"), n=[0.5, 2])).counts
    assert (counts.tolist(), counts.dtype) == ([0.5, 2], np.float64)


def test_several_count_columns_and_another_class_are_summed():
    table = table_of("mn", "c", a=list("xy"), c=list("pq"), m=[1, None], n=[4, 2])
    assert lines(table) == [(1, "x", "p", 5), (2, "y", "q", 2)]


def test_a_count_column_for_each_class():
    by_class = table_of(
        ["n_yes", "n_no"], "n_no", a=list("xyz"), n_yes=[2, None, 0], n_no=[3, 4, 0]
    )
    table = counted(by_class)
    assert lines(table) == [(1, "x", "yes", 2), (1, "x", "no", 3), (2, "y", "no", 4)]
    assert (table.target, table.count_columns) == ("class", ["count"])
    assert counted(table) is table
    assert counted(by_class).key == table.key


def test_the_new_columns_take_no_name_that_is_in_use():
    table = counted(table_of("pq", "q", **{"class": ["1st"], "count": [7], "p": [1], "q": [2]}))
    assert list(table.frame) == ["class", "count", "class (2)", "count (2)"]
    assert (table.target, table.counts.tolist()) == ("class (2)", [1, 2])


def test_a_lone_count_column_as_the_class_is_an_ordinary_column():
    table = counted(table_of("n", "n", a=list("wxyz"), n=[0, 1, 1, 0]))
    assert (len(table.frame), table.counts, table.role("n").kind) == (4, None, Kind.CATEGORIES)


@pytest.mark.parametrize("seed", range(5))
def test_the_lines_are_the_repeated_rows(seed):
    random = np.random.default_rng(seed)
    a, counts = random.choice(list("xyz"), 9).tolist(), random.integers(0, 4, (3, 9)).tolist()
    by_class = dict(zip("pqr", counts, strict=True))
    repeated = [(a[row], c) for row in range(9) for c in "pqr" for _ in range(by_class[c][row])]
    found = Counter()
    for _, value, name, count in lines(table_of("pqr", "q", a=a, **by_class)):
        found[value, name] += count
    assert found == Counter(repeated)


@pytest.mark.parametrize(
    ("columns", "classes"),
    [
        (["count_yes", "Count_no"], ["yes", "no"]),
        (["yesCount", "noCount"], ["yes", "no"]),
        (["n (very low)", "n (high)"], ["very low", "high"]),
        (["Class = +", "Class = -"], ["+", "-"]),
        (["grade 1.5", "grade 1.7"], ["1.5", "1.7"]),
        (["C1", "C2"], ["C1", "C2"]),
        (["spam", "not spam"], ["spam", "not spam"]),
        (["n a", "n_a"], ["n a", "n_a"]),
    ],
)
def test_classes_are_named_by_what_differs(columns, classes):
    assert class_names(columns) == classes


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        (-2, "“n”.*row 2 has -2"),
        ("many", "“n”.*row 2 has “many”"),
        (np.inf, "“n”.*row 2 has “inf”"),
        (None, "“n”.*row 2 has none"),
        (1e9, "row 2 of “n”.*limit of 1,000,000,000"),
        (1e308, "row 2 of “n”.*limit of 1,000,000,000"),
    ],
)
def test_a_bad_count_is_refused_by_row_and_column(cell, cause):
    with pytest.raises(InputError, match=cause):
        counted(table_of("n", "c", a=list("xyz"), c=list("pqp"), n=[1, cell, cell]))


def test_the_limit_itself_is_allowed_and_no_examples_are_not():
    assert counted(table_of("n", "c", c=list("pq"), n=[1, 10**9 - 1])).counts.sum() == 10**9
    with pytest.raises(InputError, match="Every count in “n” is 0"):
        counted(table_of("n", "c", c=list("pq"), n=[0, 0]))


def test_a_row_with_no_class_needs_no_count():
    assert lines(table_of("n", "c", c=["p", None], n=[2, None])) == [(1, "p", 2)]


def test_a_word_that_the_reader_took_as_missing_is_not_a_count_of_0():
    rows = "".join(f"v{n % 3},{n},{'ten' if n == 4 else n}\n" for n in range(1, 12))
    table = read_table(f"a,p,q\n{rows}".encode())
    table = table.with_role("p", kind=Kind.COUNTS).with_role("q", kind=Kind.COUNTS)
    with pytest.raises(InputError, match=r"“q”.*row 4 has “ten”"):
        counted(table.with_target("q"))
