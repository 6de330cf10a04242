import numpy as np
import pandas as pd

from id3core.data.table import Kind, Table
from id3core.learn.split import Split
from tests.support import tree_of

FRAME = pd.DataFrame(
    {"x": [0, 3, 6, 9, None], "size": ["<5", "<5", "(5)", "(5)", ">5"], "y": list("ppqqr")}
)


def test_a_split_words_its_own_conditions():
    examples = tree_of(FRAME).examples
    assert list(Split("x", 4.5).conditions(examples, range(3))) == ["x <= 4.5", "x > 4.5", "x = ?"]
    assert list(Split("size").conditions(examples, range(2))) == ["size = <5", "size = (5)"]
    binned = tree_of(Table.from_frame(FRAME).with_role("x", kind=Kind.EQUAL_WIDTH, bins=3)).examples
    assert set(Split("x").conditions(binned, range(4))) == {
        "x <= 3",
        "x in (3, 6]",
        "x > 6",
        "x = ?",
    }


def test_it_knows_when_another_divides_the_rows_alike():
    examples, rows = tree_of(FRAME).examples, np.arange(5)
    others = [Split("x", 3), Split("size"), Split("x", 6)]
    alike = [Split("x", 4.5).divides_like(other, examples, rows) for other in others]
    assert alike == [True, True, False]
    assert Split("x", 4.5).divides_like(Split("x", 6), examples, np.array([0, 3]))
