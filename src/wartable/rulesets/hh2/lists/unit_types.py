"""A model's unit type and sub-types, as in 'Infantry (Character, Line)'."""

from wartable.rulesets.heresy.lists.unit_types import PrintedType

UNIT_TYPES = ("Infantry", "Cavalry", "Automata", "Dreadnought", "Daemon", "Primarch", "Vehicle", "Building")
ARMOURED_TYPES = ("Vehicle", "Building", "Fortification")
"""The types that have Armour Values and Hull Points in place of Toughness and Wounds."""
_SUB_TYPES = (
    *("Antigrav", "Artillery", "Automated Artillery", "Character", "Close-order", "Heavy", "Light", "Line"),
    *("Monstrous", "Psyker", "Skirmish", "Unique", "Bombard", "Fast", "Flyer", "Hover", "Knight", "Lumbering"),
    *("Reinforced", "Skimmer", "Slow", "Super-heavy", "Titan", "Transport", "Corrupted", "Inductii"),
)


class UnitType(PrintedType):
    """A unit type of this edition."""

    TYPES = UNIT_TYPES
    OTHER_NAMES = (*ARMOURED_TYPES, *_SUB_TYPES)
    EXAMPLE = "Infantry (Line)"

    @classmethod
    def parse(cls, text: str) -> "UnitType":
        """A Fortification that is a Building has that as its type."""
        name, sub_types = super().parse(text)
        if name == "Fortification" and "Building" in sub_types:
            return cls("Building", tuple(each for each in sub_types if each != "Building"))
        return cls(name, sub_types)


type_named_by = UnitType.named_by
