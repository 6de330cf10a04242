"""ID3, one split at a time. See `docs/python.md`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from id3core.api import InputError, Reading, check, entropy, fit, information_gain, read_table

__all__ = ["InputError", "Reading", "check", "entropy", "fit", "information_gain", "read_table"]


def __getattr__(name: str) -> Any:
    """The engine loads on first use, so that `id3lab --help` does not wait for pandas."""
    if name in __all__:
        return getattr(import_module("id3core.api"), name)
    raise AttributeError(f"module 'id3core' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
