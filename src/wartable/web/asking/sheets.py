"""A unit's card: its profiles, weapons and rules as its army list prints them."""

from msgspec import Struct
from msgspec.structs import replace

from wartable.armies import cards
from wartable.armies.army import Army, ModelEntry, Printed, RuleUse, UnitEntry
from wartable.engine.picture import Overlay
from wartable.engine.views import View
from wartable.rulesets.armies import rule_uses


class Sheet(Struct, frozen=True, tag_field="reply", tag="sheet"):
    """What a player would look up about a unit."""

    models: tuple[ModelEntry, ...]
    weapons: tuple[tuple[str, Printed], ...]
    """Each line of each of its weapons' profiles, under its name."""
    rules: tuple[str, ...]
    arcs: tuple[Overlay, ...]
    abilities: tuple[RuleUse, ...]
    """The rules whose names do not say all: how each was read, or that it is not applied. Only this lists them."""
    track_rows: tuple[int | None, ...]
    """For each of `models`, the row of its damage track that is in force on the table."""


def sheet_of(view: View, unit: int) -> Sheet:
    """A unit's card."""
    if view.unit_cards[unit].neutral:
        return Sheet((), (), (), tuple(view.arcs(unit)), (), ())
    army, entry = _entry(view, unit)
    uses = rule_uses(replace(army, units=(replace(entry, parent=None),)))
    abilities = tuple(use for use in uses if (use.readings or not use.applied) and use.name not in army.weapons)

    def unexplained(rules: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name for name in cards.rule_names(rules) if all(use.name != name for use in abilities))

    return Sheet(
        models=tuple(replace(model, rules=unexplained(model.rules)) for model in entry.models),
        weapons=tuple(cards.weapon_table(army, cards.weapon_names(entry)).lines),
        rules=unexplained((*entry.rules, entry.prime) if entry.prime else entry.rules),
        arcs=tuple(view.arcs(unit)),
        abilities=abilities,
        track_rows=tuple(_track_row(view, unit, model) for model in entry.models),
    )


def _track_row(view: View, unit: int, entry: ModelEntry) -> int | None:
    if not entry.track:
        return None
    standing = (model for each in view.picture().units if each.id == unit for model in each.models)
    wounds = [model.wounds for model in standing if view.model_cards[model.id].name == entry.name]
    return cards.track_row(entry.track, min(wounds)) if wounds else None


def _entry(view: View, unit: int) -> tuple[Army, UnitEntry]:
    """Units are numbered as their army lists them. Any after those is the mission's, or a further part of one."""
    card = view.unit_cards[unit]
    lists = filter(None, (view.armies[card.player], view.issued(card.player)))
    listed = [(army, entry) for army in lists for entry in army.units]
    place = sum(each.player == card.player for each in view.unit_cards[:unit])
    return listed[place] if place < len(listed) else next(each for each in listed if each[1].name == card.name)
