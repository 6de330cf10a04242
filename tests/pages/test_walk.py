import pytest

from tests.pages.walk import walk


@pytest.mark.parametrize("seed", range(4))
def test_a_random_walk_raises_nothing_and_shows_nothing_stale(seed):
    assert len(set(walk(seed, 100))) > 20
