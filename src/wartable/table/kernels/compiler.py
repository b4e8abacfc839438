"""Compiles kernels with Numba, caching them in the user's cache folder."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import platformdirs

from wartable.table.measure import TOLERANCE

_Function = TypeVar("_Function", bound=Callable[..., Any])


@cache
def cache_folder() -> Path | None:
    """Where compiled kernels are kept; None if there is nowhere to write.

    The folder is named for all that the kernels are made of, since Numba misses a change outside a kernel's own file.
    """
    sources = hashlib.blake2b(digest_size=8)
    sources.update(repr(TOLERANCE).encode())
    for source in sorted(Path(__file__).parent.glob("*.py")):
        sources.update(source.read_bytes())
    folder = platformdirs.user_cache_path("wartable") / f"kernels-{sources.hexdigest()}"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder if os.access(folder, os.W_OK) else None


def kernel(function: _Function) -> _Function:
    """Compile a function on its first call. `fastmath` stays off: it gives other results on other processors."""
    return _compiled(function)


def leaf_kernel(function: _Function) -> _Function:
    """The same for a function that makes no array. It counts no references to those that it is given."""
    return _compiled(function, _nrt=False)


def _compiled(function: _Function, **options: bool) -> _Function:
    import numba

    folder, hosts_folder = cache_folder(), numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(folder) if folder else hosts_folder
    try:
        return cast(_Function, numba.njit(cache=folder is not None, error_model="numpy", **options)(function))
    finally:
        numba.config.CACHE_DIR = hosts_folder
