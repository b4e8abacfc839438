"""Maps and rules that a book has lost, kept as data that an owner of the book can replace.

A battle's set-up holds a copy of the data, so its record audits and resumes whatever becomes of the files.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from importlib import resources
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

import msgspec
from msgspec import Struct, inspect

from wartable import files
from wartable.engine.missions.house_data import conformed
from wartable.engine.missions.house_folder import players_own
from wartable.errors import BadInputError, naming


class HouseData(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The content of one file, or of a table in it that can be replaced alone."""

    from_the_book: bool = False

    def marked(self, text: str) -> str:
        """The name of a rule or a map, as a player is to meet it."""
        return text if self.from_the_book else f"{text}, house rule"


class Holder(Protocol):
    """A battle's set-up, or a campaign's charter."""

    @property
    def house_rules(self) -> tuple[tuple[str, str], ...]:
        """For each file that it uses, its name and a copy of its data."""


_Data = TypeVar("_Data", bound=Struct)


@dataclass(frozen=True)
class HouseRules(Generic[_Data]):
    """A TOML file in a package. One of the same name in the user's `house-rules` folder takes its place."""

    package: str
    file: str
    shape: type[_Data]

    def current(self) -> str:
        """The data for a new battle, as its set-up holds it."""
        if (path := players_own(self.file)) is None:
            return _shipped(self)
        return self._copy(files.as_text(files.read_bytes(path, files.MEGABYTE), str(path)), str(path))

    def as_it_stands(self) -> _Data:
        """The data that a new battle would be fought with."""
        return self._decoded(self.current())

    def of(self, holder: Holder) -> _Data:
        """The data that a battle or a campaign is fought with."""
        return self._decoded(dict(holder.house_rules).get(self.file) or _shipped(self))

    def _copy(self, text: str, source: str) -> str:
        document = files.as_toml(text, source)
        with naming(source):
            tables = conformed(document, inspect.type_info(self.shape))
            try:
                return msgspec.json.encode(msgspec.convert(tables, self.shape)).decode()
            except msgspec.ValidationError as error:
                raise BadInputError(f"{error}. Mend that entry, or remove the file.") from error

    def _decoded(self, copy: str) -> _Data:
        try:
            data: _Data = _reader(self.shape)(copy)
        except msgspec.DecodeError as error:
            raise BadInputError(f"The stored copy of {self.file} is damaged: {error}.") from error
        return data


class Devised(NamedTuple):
    """A part of a mission that is a house rule until its data is replaced."""

    name: str
    rules: HouseRules[Any]
    part: Callable[[Any], HouseData] = lambda data: data

    def is_from_the_book(self) -> bool:
        """Whether a new battle would have it as printed. A faulty file is refused when that battle is set up."""
        try:
            return self.part(self.rules.as_it_stands()).from_the_book
        except BadInputError:
            return False


@lru_cache
def _shipped(rules: HouseRules[_Data]) -> str:
    return rules._copy(resources.files(rules.package).joinpath(rules.file).read_text("utf-8"), rules.file)


@lru_cache
def _reader(shape: type[_Data]) -> Callable[[str], _Data]:
    return lru_cache(msgspec.json.Decoder(shape).decode)
