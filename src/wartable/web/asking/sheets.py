"""A unit's card: its profiles, weapons and rules as its army list prints them."""

from msgspec import Struct

from wartable.armies.army import ModelEntry, Printed, UnitEntry
from wartable.engine.picture import Overlay
from wartable.engine.views import View


class Sheet(Struct, frozen=True, tag_field="reply", tag="sheet"):
    """What a player would look up about a unit."""

    models: tuple[ModelEntry, ...]
    weapons: tuple[tuple[str, Printed], ...]
    """Each line of each of its weapons' profiles, under its name."""
    rules: tuple[str, ...]
    arcs: tuple[Overlay, ...]


def sheet_of(view: View, unit: int) -> Sheet:
    """A unit's card."""
    army, entry = view.armies[view.unit_cards[unit].player], _entry(view, unit)
    carried = dict.fromkeys(weapon.name for model in entry.models for weapon in model.weapons)
    weapons = tuple(
        (f"{name} ({mode.name})" if mode.name else name, mode.profile)
        for name in carried
        for mode in army.weapons.get(name, ())
    )
    return Sheet(entry.models, weapons, entry.rules, tuple(view.arcs(unit)))


def _entry(view: View, unit: int) -> UnitEntry:
    """Units are numbered as their army lists them. Any after those is a further part of one with the same name."""
    card = view.unit_cards[unit]
    listed = view.armies[card.player].units
    place = sum(each.player == card.player for each in view.unit_cards[:unit])
    return listed[place] if place < len(listed) else next(entry for entry in listed if entry.name == card.name)
