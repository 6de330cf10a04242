"""Names for things, made from their content, and so the same after a restart."""

import hashlib


def digest(content: object) -> str:
    """Of bytes, or of anything whose `repr` says all about it."""
    data = content if isinstance(content, bytes) else repr(content).encode()
    return hashlib.sha256(data).hexdigest()[:16]
