"""A model's type and sub-types, as in 'Infantry (Character, Line)'."""

import re
from functools import cache
from typing import ClassVar, NamedTuple, Self

from rapidfuzz import fuzz

from wartable.effects.rulebook import spelling
from wartable.errors import BadInputError
from wartable.typography import plain

_TYPE_RULE = re.compile(r"(.+?) (?:unit[- ]?(?:sub[- ]?)?|sub[- ]?)types?:?", re.IGNORECASE)
_ALIKE_ENOUGH_TO_BE_A_SLIP = 80


class _Names(NamedTuple):
    name: str
    sub_types: tuple[str, ...] = ()


class PrintedType(_Names):
    """A type with its sub-types. Each edition's subclass has the names that its rulebook uses."""

    TYPES: ClassVar[tuple[str, ...]]
    OTHER_NAMES: ClassVar[tuple[str, ...]]
    EXAMPLE: ClassVar[str]

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a type as printed. One that the rulebook lacks is kept as written."""
        names = [cls._usual(name) for name in re.split(r"[(),]", plain(text)) if spelling(name)]
        if not names:
            raise BadInputError(f"'type' is missing. Give it as printed, such as: type = \"{cls.EXAMPLE}\"")
        name, *sub_types = dict.fromkeys(names)
        return cls(name, tuple(sub_types))

    @classmethod
    def named_by(cls, rule: str) -> str | None:
        """The type or sub-type that a rule such as 'Line Sub-type' or 'Dreadnought Unit-type' stands for."""
        match = _TYPE_RULE.fullmatch(plain(rule))
        return cls._usual(match[1]) if match else None

    @classmethod
    def _usual(cls, name: str) -> str:
        return _by_spelling(cls.TYPES + cls.OTHER_NAMES).get(spelling(name), name.strip(" *•"))

    @property
    def names(self) -> tuple[str, ...]:
        """The type, and then the sub-types."""
        return self.name, *self.sub_types

    def check_spelling(self) -> None:
        """Refuse a type that is all but one of the rulebook's, since the model would play as none of them."""
        for known in self.TYPES:
            if known != self.name and fuzz.ratio(spelling(known), spelling(self.name)) >= _ALIKE_ENOUGH_TO_BE_A_SLIP:
                raise BadInputError(f"there is no unit type '{self.name}'. Did you mean '{known}'?")

    def including(self, *sub_types: str) -> Self:
        """The same type with more sub-types. The name of a unit type among them adds nothing."""
        added = (each for each in sub_types if each not in self.TYPES and each != self.name)
        return self._replace(sub_types=tuple(dict.fromkeys((*self.sub_types, *added))))

    def __str__(self) -> str:
        return f"{self.name} ({', '.join(self.sub_types)})" if self.sub_types else self.name


@cache
def _by_spelling(names: tuple[str, ...]) -> dict[str, str]:
    return {spelling(name): name for name in names}
