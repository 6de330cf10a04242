import hashlib
from collections import Counter

import pytest

from id3core import InputError
from id3core.learn.conventions import TEXTBOOK
from id3core.teach.exercises import Request, Trap, class_set
from tests.oracle import Oracle


def surveyed(oracle, rows, depth=0):
    """What the naive ID3 meets below a node: traps, near ties, and the depth of each leaf."""
    if len(set(oracle.labels(rows))) == 1:
        return {depth}
    scored = sorted(oracle.candidates(rows).items(), key=lambda item: -round(item[1][0], 10))
    if not scored:
        (_, most), (_, next_most) = Counter(oracle.labels(rows)).most_common(2)
        return {depth, "contradiction", *["tied classes"] * (most == next_most)}
    name, (best, parts) = scored[0]
    lead = best - scored[1][1][0] if len(scored) > 1 else 1
    found = {"zero-gain"} if best < 1e-9 else {"tie"} if lead < 1e-9 else set()
    found |= {"near tie"} if 1e-9 < lead < 0.01 else set()
    if name in oracle.numeric:
        found.add("numeric")
    elif len(parts) < len(oracle.by_value(oracle.rows, name)):
        found.add("empty-branch")
    return found.union(*(surveyed(oracle, part, depth + 1) for part in parts.values()))


@pytest.mark.parametrize(
    "asked",
    [
        *(Request(trap=trap) for trap in Trap),
        Request(rows=20, attributes=5, classes=3, depth=3),
        Request(rows=24, attributes=5, depth=4, theme="loan"),
        Request(rows=8, attributes=3, depth=1),
        Request(rows=30, classes=4, depth=2),
        Request(depth=1, classes=3),
        Request(depth=1, trap=Trap.TIE),
        Request(rows=20, depth=1, trap=Trap.CONTRADICTION),
        Request(rows=24, trap=Trap.ZERO_GAIN),
    ],
    ids=str,
)
def test_exercises_meet_their_constraints_under_the_oracle(asked):
    for exercise in class_set(asked, seed=7, count=5):
        frame = exercise.table.frame
        oracle = Oracle(frame, TEXTBOOK)
        found = surveyed(oracle, oracle.rows)
        depths = {each for each in found if isinstance(each, int)}
        assert frame.shape == (asked.rows, asked.attributes + 1)
        assert len(oracle.classes) == asked.classes
        assert max(depths) in ([asked.depth] if asked.depth else [2, 3])
        assert found - depths == {asked.trap} - {"none"}


def test_a_seed_gives_the_same_different_tables_on_any_machine():
    tables = [e.table.frame.to_csv(lineterminator="\n") for e in class_set(Request(), 1, 30)]
    assert len(set(tables)) == 30
    # Teachers rely on a seed. If this changes, so does every class set that they have handed out.
    assert hashlib.sha256("".join(tables).encode()).hexdigest()[:16] == "65a382fbed709dfb"


@pytest.mark.parametrize(
    ("asked", "reason"),
    [
        ({"attributes": 2, "depth": 4}, "asks each attribute once"),
        ({"rows": 6, "classes": 4}, "too few"),
        ({"depth": 1, "trap": Trap.EMPTY_BRANCH}, "needs depth 2"),
        ({"rows": 500}, "between 6 and 40"),
        ({"trap": "pit"}, "trap must be"),
        ({"rows": 7, "attributes": 6, "depth": 5}, "Found no table"),
    ],
)
def test_impossible_requests_are_refused_with_the_reason(asked, reason):
    with pytest.raises(InputError, match=reason):
        next(class_set(Request(**asked), 1, 1))
