"""Who may open and shut a door, and what it does to those who are in its way."""

from collections import Counter

from wartable.effects.attack import Wound
from wartable.engine.added_terrain import alter_terrain
from wartable.engine.decisions import Forecast, Intent, Option, Procedure
from wartable.engine.events import Noted
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.missions.sides import side_of
from wartable.rulesets.hh2.movement.limits import ranks
from wartable.rulesets.hh2.terms import Fact
from wartable.rulesets.hh2.wounds import Exposure, allocate
from wartable.table import bulkheads
from wartable.table.battlefield import Battlefield
from wartable.table.measure import centre_of

RULE = "Doors"
CRUSHED = "Crushed"
MASTER = Note("the player who controls every door", Lasts.BATTLE)
_CRUSHING = Wound(8, None, frozenset({Fact.UNSAVABLE}))


def control_by(battle: HeresyBattle, player: int) -> str:
    """The Control of a door that is a player's."""
    return (side_of(battle, player) or "").casefold()


def has_access(battle: HeresyBattle, player: int, piece: int) -> bool:
    """Whether a door is Accessible to a player's models."""
    if (master := MASTER.of(battle.state)) is not None:
        return master == player
    return battle.table.terrain[piece].control in ("", control_by(battle, player))


def may_operate(battle: HeresyBattle, player: int, piece: int) -> bool:
    """Whether a door is Accessible to a player's models, and has yet to be activated this turn."""
    return has_access(battle, player, piece) and not _activated(piece).on(battle.state)


def is_open(battle: HeresyBattle, piece: int) -> bool:
    """Whether a door is in the Open state."""
    return bulkheads.is_open(battle.table.terrain[piece])


def door_option(battle: HeresyBattle, player: int, piece: int, field: Battlefield, unit: Unit | None = None) -> Option:
    """The option of changing a door's State, with the models standing as they do on some battlefield."""
    door, doer = battle.table.terrain[piece], unit.id if unit else None
    x, y = centre_of(door.outline)
    name = f"the {'wide ' * bulkheads.is_wide(door)}door at ({x:.0f}, {y:.0f})"
    if not is_open(battle, piece):
        return Option(f"Open {name}", Intent.OPEN, doer, piece=piece)
    if not (caught := caught_by(battle, piece, field)):
        return Option(f"Shut {name}", Intent.SHUT, doer, piece=piece)
    losses = {True: 0.0, False: 0.0}
    for each in caught:
        losses[battle.are_enemies(player, each.player)] += battle.unit_cards[each.id].points / len(each.models)
    label = f"Shut {name}, which crushes {' and '.join(map(battle.name, caught))} and breaks"
    return Option(label, Intent.SHUT, doer, piece=piece, forecast=lambda: Forecast(losses[True], losses[False]))


def activate(battle: HeresyBattle, unit: Unit, piece: int) -> Procedure[None]:
    """A model in base contact with a door changes its State."""
    battle.note(battle.state, _activated(piece))
    return change_state(battle, piece, rule=RULE, by=unit)


def change_state(battle: HeresyBattle, piece: int, *, rule: str, by: Unit | None = None) -> Procedure[None]:
    """Open a Closed door, or shut an Open one. If it shuts on any units, each suffers a Wound and it is destroyed."""
    door = battle.table.terrain[piece]
    if not is_open(battle, piece):
        alter_terrain(battle, piece, bulkheads.opened(door), "door opens", rule=rule, by=by)
        return
    caught = caught_by(battle, piece, battle.field)
    alter_terrain(battle, piece, bulkheads.closed(door), "door shuts", rule=rule, by=by)
    for unit in caught:
        battle.tell(Noted("is caught by the door", unit.id, rule=CRUSHED))
        yield from allocate(battle, Counter([_CRUSHING]), Exposure(unit, rule=CRUSHED))
    if caught:
        alter_terrain(battle, piece, bulkheads.destroyed(door), "door is destroyed", rule=CRUSHED)


def caught_by(battle: HeresyBattle, piece: int, field: Battlefield, *, opening: tuple[int, ...] = ()) -> list[Unit]:
    """The units that have a model on an Open door, or that it would cut in two, were some others Open too."""

    def is_caught(unit: Unit) -> bool:
        if field.in_terrain(unit.models, [piece]).any():
            return True
        walls = tuple(each for each in battle.deck.bulkheads if each not in opening)
        now, shut = (battle.coherency(unit)._replace(walls=each) for each in (walls, (*walls, piece)))
        return len(shut.groups(field, ranks(battle, unit))) > len(now.groups(field, ranks(battle, unit)))

    return [unit for unit in battle.units if battle.on_table(unit) and is_caught(unit)]


def _activated(piece: int) -> Note:
    return Note(f"door {piece} has been activated", Lasts.TURN)
