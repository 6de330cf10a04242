import pytest

from tests.pages.walk import walk


@pytest.mark.parametrize("seed", range(4))
def test_a_random_walk_raises_nothing_shows_nothing_stale_and_loses_nothing(seed):
    assert len(set(walk(seed, 100))) > 20
