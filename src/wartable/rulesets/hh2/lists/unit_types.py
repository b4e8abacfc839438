"""A model's unit type and sub-types, as in 'Infantry (Character, Line)'."""

import re
from typing import NamedTuple

from rapidfuzz import fuzz

from wartable.armies.printed import plain
from wartable.effects.rulebook import spelling
from wartable.errors import BadInputError

UNIT_TYPES = ("Infantry", "Cavalry", "Automata", "Dreadnought", "Daemon", "Primarch", "Vehicle", "Building")
ARMOURED_TYPES = ("Vehicle", "Building", "Fortification")
"""The types that have Armour Values and Hull Points in place of Toughness and Wounds."""
_SUB_TYPES = (
    *("Antigrav", "Artillery", "Automated Artillery", "Character", "Close-order", "Heavy", "Light", "Line"),
    *("Monstrous", "Psyker", "Skirmish", "Unique", "Bombard", "Fast", "Flyer", "Hover", "Knight", "Lumbering"),
    *("Reinforced", "Skimmer", "Slow", "Super-heavy", "Titan", "Transport"),
)
_USUAL_NAMES = {spelling(name): name for name in (*UNIT_TYPES, *ARMOURED_TYPES, *_SUB_TYPES)}
_TYPE_RULE = re.compile(r"(.+?) (?:unit[- ]?(?:sub[- ]?)?|sub[- ]?)types?:?", re.IGNORECASE)
_ALIKE_ENOUGH_TO_BE_A_SLIP = 80


class UnitType(NamedTuple):
    """A unit type with its sub-types."""

    name: str
    sub_types: tuple[str, ...] = ()

    @classmethod
    def parse(cls, text: str) -> "UnitType":
        """Read a type as printed. One that the rulebook lacks is kept as written."""
        names = [_usual(name) for name in re.split(r"[(),]", plain(text)) if spelling(name)]
        if not names:
            raise BadInputError("'type' is missing. Give it as printed, such as: type = \"Infantry (Line)\"")
        name, *sub_types = dict.fromkeys(names)
        if name == "Fortification" and "Building" in sub_types:
            return cls("Building", tuple(each for each in sub_types if each != "Building"))
        return cls(name, tuple(sub_types))

    def check_spelling(self) -> None:
        """Refuse a type that is all but one of the rulebook's, since the model would play as none of them."""
        for known in UNIT_TYPES:
            if known != self.name and fuzz.ratio(spelling(known), spelling(self.name)) >= _ALIKE_ENOUGH_TO_BE_A_SLIP:
                raise BadInputError(f"there is no unit type '{self.name}'. Did you mean '{known}'?")

    def including(self, *sub_types: str) -> "UnitType":
        """The same type with more sub-types. The name of a unit type among them adds nothing."""
        added = (each for each in sub_types if each not in UNIT_TYPES and each != self.name)
        return UnitType(self.name, tuple(dict.fromkeys((*self.sub_types, *added))))

    def __str__(self) -> str:
        return f"{self.name} ({', '.join(self.sub_types)})" if self.sub_types else self.name


def type_named_by(rule: str) -> str | None:
    """The type or sub-type that a rule such as 'Line Sub-type' or 'Dreadnought Unit-type' stands for."""
    match = _TYPE_RULE.fullmatch(plain(rule))
    return _usual(match[1]) if match else None


def _usual(name: str) -> str:
    return _USUAL_NAMES.get(spelling(name), name.strip(" *•"))
