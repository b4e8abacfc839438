"""What is known about an ability besides its text."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Context:
    """Where an ability is printed, and the model that it is being read for. Names are as the roster has them."""

    kind: str = "Abilities"
    """The kind of profile that it is, such as 'Psychic Power', or 'Weapon' for a weapon's Abilities column."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """All of the profile's columns, for those that are more than a text: 'Warp Charge', 'Cast', 'Deny'."""
    keywords: frozenset[str] = frozenset()
    """The model's keywords, Faction keywords among them."""
    faction_keywords: frozenset[str] = frozenset()
    detachment: str = ""
    """The kind of Detachment that its unit is in, such as 'Spearhead Detachment +1CP', if that is known."""
    unit: str = ""
    model: str = ""
    models: tuple[str, ...] = ()
    """The name of each kind of model in the unit."""
    weapon: str = ""
    """The weapon whose ability it is, if it is a weapon's."""
    weapons: tuple[str, ...] = ()
    """The model's weapons."""
    known_keywords: frozenset[str] = frozenset()
    """Every keyword in the roster."""
    rules: Mapping[str, str] = field(default_factory=dict)
    """The texts of the roster's rules and abilities by name, since one text may refer to another."""
