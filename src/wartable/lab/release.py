"""Tells one wartable from another, since any change to a rule or a bot can change the battle that a seed gives."""

import hashlib
from functools import cache
from importlib.metadata import version
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent


@cache
def release() -> str:
    """The version with a digest of the source, which is the same on every platform."""
    digest = hashlib.blake2b(digest_size=4)
    for source in sorted([*_PACKAGE.rglob("*.py"), *_PACKAGE.rglob("*.toml")], key=Path.as_posix):
        digest.update(source.read_bytes().replace(b"\r\n", b"\n"))
    return f"{version('wartable')}+{digest.hexdigest()}"
