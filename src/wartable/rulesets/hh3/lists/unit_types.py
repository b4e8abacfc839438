"""A model's Type and Sub-types, as in 'Infantry (Sergeant, Heavy)'."""

from wartable.rulesets.heresy.lists.unit_types import PrintedType

UNIT_TYPES = ("Infantry", "Cavalry", "Walker", "Automata", "Paragon", "Vehicle", "Building")
TITAN, ORDINATUS = "Titan", "Ordinatus"


class UnitType(PrintedType):
    """A Type of this edition."""

    TYPES = UNIT_TYPES
    OTHER_NAMES = (
        *("Command", "Champion", "Specialist", "Sergeant", "Unique", "Heavy", "Light", "Skirmish", "Antigrav"),
        *("Transport", "Rapid", "Stable", "Super-heavy", "Flyer", "Knight", TITAN, ORDINATUS),
    )
    EXAMPLE = "Infantry (Sergeant)"

    @property
    def is_armoured(self) -> bool:
        """Whether it has Armour Values and Hull Points, and mounts for its weapons."""
        return self.name in ("Vehicle", "Building")
