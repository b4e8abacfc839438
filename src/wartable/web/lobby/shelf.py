"""A player's armies, tables or missions, kept between visits as the same files that the commands take."""

import re
import secrets
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from http import HTTPStatus
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from fastapi import HTTPException

from wartable.errors import BadInputError
from wartable.files import make_folder, read_bytes, remove, write_bytes

_Kept = TypeVar("_Kept")
_LONGEST_SLUG = 40


class Stock(NamedTuple, Generic[_Kept]):
    """All that is on a shelf, by key."""

    sound: dict[str, _Kept]
    damaged: dict[str, str]
    """What is wrong with each file that cannot be read."""


@dataclass(frozen=True)
class Shelf(Generic[_Kept]):
    """A folder of TOML files. A file's key is its name without the extension."""

    folder: Path
    noun: str
    read: Callable[[bytes, str], _Kept]
    write: Callable[[_Kept], str]

    def stock(self) -> Stock[_Kept]:
        """Everything on the shelf, in order of key."""
        stock = Stock[_Kept]({}, {})
        for key, path in self._files().items():
            try:
                stock.sound[key] = _read_once(self.read, read_bytes(path), str(path))
            except BadInputError as error:
                stock.damaged[key] = str(error)
        return stock

    def get(self, key: str) -> _Kept:
        """What is kept under a key."""
        path = self._file(key)
        return self.read(read_bytes(path), str(path))

    def add(self, name: str, thing: _Kept) -> str:
        """Keep something, unless the very same is there already, and give its key."""
        content = self._content(thing, name)
        for key, path in self._files().items():
            if path.read_bytes() == content:
                return key
        key = f"{slug(name) or self.noun}-{secrets.token_hex(3)}"
        make_folder(self.folder)
        write_bytes(self.folder / f"{key}.toml", content)
        return key

    def put(self, key: str, name: str, thing: _Kept) -> None:
        """Replace what is kept under a key."""
        write_bytes(self._file(key), self._content(thing, name))

    def remove(self, key: str) -> None:
        """Delete a file."""
        remove(self._file(key))

    def _content(self, thing: _Kept, name: str) -> bytes:
        """A file's content, which has been found to read back."""
        content = self.write(thing).encode()
        self.read(content, name)
        return content

    def _files(self) -> dict[str, Path]:
        return {path.stem: path for path in sorted(self.folder.glob("*.toml"))}

    def _file(self, key: str) -> Path:
        if (path := self._files().get(key)) is None:
            raise HTTPException(HTTPStatus.NOT_FOUND, f"There is no {self.noun} '{key}'. It may have been deleted.")
        return path


@lru_cache(maxsize=1024)
def _read_once(read: Callable[[bytes, str], Any], content: bytes, source: str) -> Any:
    """Most pages have a menu of a whole shelf, and a list takes far longer to understand than to fetch."""
    return read(content, source)


def slug(name: str) -> str:
    """A name in the few characters that mean nothing special in an address, a header or a file's name."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[a-z0-9]+", plain.lower()))[:_LONGEST_SLUG].rstrip("-")
