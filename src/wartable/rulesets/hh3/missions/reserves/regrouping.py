"""Joining, leaving and embarking while in Reserves."""

from collections.abc import Iterator
from functools import partial

from wartable.engine.attachments import attached_to
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.state import Unit
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.missions.reserves.declaring import in_reserves
from wartable.rulesets.hh3.missions.terms import IN_RESERVES
from wartable.rulesets.hh3.movement.company import detach, enlist, may_join
from wartable.rulesets.hh3.routines import Action
from wartable.rulesets.hh3.transports.holds import embark, may_carry

RULE = "Regrouping in Reserves"


def regroup_in_reserves(battle: Battle3e) -> Procedure[None]:
    """The active player rearranges their Reserves. A unit that has just joined another stays with it."""
    player, settled = battle.state.active, list[Unit]()
    while changes := list(_changes(battle, player, settled)):
        choices: list[tuple[Option, Action | None]] = [(Option("Leave them as they are", Intent.PASS), None)]
        choices += [(change[0], change) for change in changes]
        chosen = yield from choose(choices, player=player, rule=RULE, prompt="Rearrange the Reserves?", routine=True)
        if chosen is None:
            return
        option, change = chosen
        yield from change() or ()
        if option.unit is not None and option.intent is Intent.JOIN:
            settled.append(battle.units[option.unit])


def _changes(battle: Battle3e, player: int, settled: list[Unit]) -> Iterator[Action]:
    """Passengers are not among those that wait: they stay aboard."""
    waiting = in_reserves(battle, player)
    for unit in waiting:
        name = battle.name(unit)
        for each in (each for each in attached_to(battle, unit) if each not in settled):
            option = Option(f"{battle.name(each)} leaves {name}", Intent.LEAVE, each.id, unit.id)
            yield option, partial(detach, battle, each, unit, rule=RULE)
        for other in waiting:
            if unit not in settled and may_join(battle, unit, other):
                option = Option(f"{name} joins {battle.name(other)}", Intent.JOIN, unit.id, other.id)
                yield option, partial(_join, battle, unit, other)
            if other is not unit and may_carry(battle, other.models[0], unit):
                option = Option(f"{name} embarks on {battle.name(other)}", Intent.EMBARK, unit.id, other.id)
                yield option, partial(_board, battle, unit, other)


def _join(battle: Battle3e, unit: Unit, host: Unit) -> None:
    del unit.notes[IN_RESERVES.name]
    enlist(battle, unit, host, rule=RULE)


def _board(battle: Battle3e, unit: Unit, transport: Unit) -> None:
    del unit.notes[IN_RESERVES.name]
    embark(battle, unit, transport.models[0], rule=RULE)
