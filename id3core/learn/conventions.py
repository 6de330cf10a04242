"""The corner cases on which courses and tools disagree, as one value."""

import math
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import NamedTuple

from id3core.data.errors import InputError
from id3core.data.words import fold, listed, quote
from id3core.learn.criteria import CRITERIA, Criterion

LOG_BASES = {"2": 2.0, "e": math.e, "10": 10.0}
MOST_DECIMALS = 10
DECIMALS = {str(decimals) for decimals in range(1, MOST_DECIMALS + 1)}
LARGEST_LIMIT = 1_000_000


class EmptyBranch(StrEnum):
    """What a value with no rows at a node gets."""

    MAJORITY = "a leaf with the parent's majority"
    UNCLASSIFIED = "an unclassified leaf"
    NO_BRANCH = "no branch"


class Tie(NamedTuple):
    """The attribute that wins, if it ties, at the node that these conditions lead to."""

    under: tuple[str, ...]
    attribute: str


@dataclass(frozen=True)
class Conventions:
    split_on_zero_gain: bool = True
    empty_branch: EmptyBranch = EmptyBranch.MAJORITY
    unseen_gets_majority: bool = True
    criterion: str = "information gain"
    last_wins_ties: bool = False
    log_base: str = "2"
    decimals: int = 3
    max_depth: int | None = None
    min_rows: int = 2
    min_gain: float = 0.0
    min_branch: int = 0  # the weight that at least two branches must have
    cuts_by_ratio: bool = False
    two_way: bool = False
    shares_missing: bool = False
    prunes: bool = False  # as C4.5 does
    confidence: float = 0.25
    ties: tuple[Tie, ...] = ()

    def __post_init__(self) -> None:
        spelled = {fold(name): name for name in CRITERIA}.get(fold(str(self.criterion)))
        object.__setattr__(self, "criterion", spelled)
        for field in fields(self):
            if field.type is bool and type(value := getattr(self, field.name)) is not bool:
                if value not in (True, False):
                    raise InputError(f"The setting {field.name} must be True or False.")
                object.__setattr__(self, field.name, bool(value))
        for is_valid, rule in (
            (self.empty_branch in list(EmptyBranch), "rule for empty branches is not one of ours"),
            (self.criterion in CRITERIA, f"criterion must be {listed(list(CRITERIA), 20, 'or')}"),
            (self.log_base in LOG_BASES, "log base must be 2, e or 10"),
            (str(self.decimals) in DECIMALS, f"decimals must be whole, from 1 to {MOST_DECIMALS}"),
            (_is_whole(self.max_depth or 0, 0), "maximum depth must be whole, from 0 to a million"),
            (_is_whole(self.min_rows, 2), "minimum rows must be whole, from 2 to a million"),
            (0 <= self.min_gain <= LARGEST_LIMIT, "minimum gain must be 0 to a million"),
            (_is_whole(self.min_branch, 0), "minimum branch must be whole, from 0 to a million"),
            (0 < self.confidence <= 0.5, "confidence must be above 0 and at most 0.5"),
        ):
            if not is_valid:
                raise InputError(f"The {rule}.")

    @property
    def scoring(self) -> Criterion:
        return CRITERIA[self.criterion]

    @property
    def follows_declarations(self) -> bool:
        """Whether values stand as a file declares them, as in Weka, or as they first appear."""
        return preset_of(self) in ("weka", "c4.5")

    @property
    def encoding(self) -> tuple[bool, bool]:
        """All that `encode` minds."""
        return self.follows_declarations, self.shares_missing

    @property
    def learner(self) -> str:
        """What sentences call the algorithm."""
        return "CART" if self.two_way and self.scoring.learner == "ID3" else self.scoring.learner

    @property
    def fewest_rows(self) -> int:
        """That a node must weigh to be split."""
        return max(self.min_rows, 2 * self.min_branch)

    @property
    def per_bit(self) -> float:
        """One bit, in the units of the chosen log base."""
        return 1 / math.log2(LOG_BASES[self.log_base])

    @property
    def impurity_scale(self) -> float:
        return self.per_bit if self.scoring.impurity.has_logs else 1.0

    @property
    def score_scale(self) -> float:
        return self.per_bit if self.scoring.in_bits else 1.0

    def show(self, figure: float) -> str:
        """A figure as displayed, with a half rounded up as by hand. Nothing else rounds."""
        return f"{figure + 1e-13:.{self.decimals}f}"


def _is_whole(number: int, least: int) -> bool:
    return least <= number <= LARGEST_LIMIT and number % 1 == 0


TEXTBOOK = Conventions()
PRESETS = {
    "textbook": TEXTBOOK,
    "weka": Conventions(
        split_on_zero_gain=False, empty_branch=EmptyBranch.UNCLASSIFIED, unseen_gets_majority=False
    ),
    "data.tree": Conventions(empty_branch=EmptyBranch.NO_BRANCH, unseen_gets_majority=False),
    "c4.5": Conventions(
        criterion="C4.5 gain ratio",
        split_on_zero_gain=False,
        min_branch=2,
        shares_missing=True,
        prunes=True,
    ),
    "cart": Conventions(criterion="Gini index", two_way=True, shares_missing=True),
}


def preset_named(name: str) -> Conventions:
    if fold(str(name)) not in PRESETS:
        raise InputError(
            f"There is no preset called {quote(str(name))}. "
            f"Choose {listed(list(PRESETS), last='or')}."
        )
    return PRESETS[fold(name)]


def preset_of(conventions: Conventions) -> str | None:
    """The preset whose algorithm and three corner cases these conventions follow, if any."""

    def corners(of: Conventions) -> tuple[object, ...]:
        return of.learner, of.split_on_zero_gain, of.empty_branch, of.unseen_gets_majority

    return next((name for name in PRESETS if corners(PRESETS[name]) == corners(conventions)), None)
