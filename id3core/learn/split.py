"""A split is one value."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Split:
    """The question at a node. A number that is given no threshold gets its best one."""

    attribute: str
    threshold: float | None = None
