"""What the campaign rules ask of an army as it was chosen: its Legion, and its Inductii."""

from wartable.effects.rulebook import spelling
from wartable.engine.setup import Setup
from wartable.rulesets.hh2.buildings.raising import in_parts
from wartable.rulesets.hh2.lists.datasheets import datasheets
from wartable.rulesets.hh2.lists.detachments import kind_of, legion_named_by
from wartable.rulesets.hh2.lists.legality.reading import effects_on
from wartable.rulesets.hh2.profiles import PRIMARY, Datasheet, ModelProfile


def sheets_by_seat(setup: Setup) -> list[tuple[int | None, Datasheet]]:
    """Every unit on the army lists, in the order of their ids, each after the seat that brought it."""
    units = [(player, sheet) for player, army in enumerate(setup.armies) for sheet in in_parts(datasheets(army))]
    return [(setup.seat_of(unit) if setup.commands else player, sheet) for unit, (player, sheet) in enumerate(units)]


def sheets_of_seat(setup: Setup, seat: int | None) -> list[Datasheet]:
    """The units of one seat's own army."""
    return [sheet for owner, sheet in sheets_by_seat(setup) if owner == seat]


def seats_led_by(setup: Setup, legion: str) -> list[int]:
    """The seats whose Primary Detachment has a Legion's trait."""

    def leads(sheet: Datasheet) -> bool:
        return kind_of(sheet.detachment) == PRIMARY and any(is_of(model, legion) for model in set(sheet.models))

    return [seat for seat in range(len(setup.seats)) if any(map(leads, sheets_of_seat(setup, seat)))]


def is_of(model: ModelProfile, legion: str) -> bool:
    """Whether a model has a Legion's trait."""
    return any(spelling(legion_named_by(rule) or "") == spelling(legion) for rule in model.rules)


def has_inductii(sheet: Datasheet) -> bool:
    """Whether any model of a unit has that sub-type."""
    return any(each.rule == "Inductii Sub-type" for model in set(sheet.models) for each in effects_on(model))
