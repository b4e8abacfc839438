"""Declaring which units begin the battle in Reserves."""

from functools import partial

from wartable.engine.agenda import activation
from wartable.engine.answers import Fault
from wartable.engine.decisions import Intent, Option, Pick, Procedure, ask
from wartable.engine.rolling import roll_off
from wartable.engine.state import Unit
from wartable.rulesets.heresy.presence import mustered, off_the_table
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.missions.terms import BEFORE_RESERVES, IN_RESERVES, Arrival
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.routines import run_for_unit

RULE = "Reserves"
AERIAL = "Aerial Reserves"
_MOST_SUGGESTED = 2
"""Only one unit may Deep Strike in a turn, so any more would come too late."""


def declare_reserves(battle: Battle3e) -> Procedure[None]:
    """The loser of a roll-off declares first."""
    winner = yield from roll_off(battle, "declaring Reserves second")
    battle.schedule(*map(hold_in_reserves, sorted(battle.state.order, key=lambda player: player == winner)))


@activation("hh3: hold units in reserves")
def hold_in_reserves(battle: Battle3e, player: int) -> Procedure[None]:
    """Flyers and drop pods must wait, Titans may not, and at least one unit is left to deploy."""
    for unit in mustered(battle, player):
        yield from run_for_unit(battle, unit, BEFORE_RESERVES)
        if is_flyer(battle, unit) or battle.forbids(unit, Arrival.OVERLAND):
            put_in_reserves(battle, unit)
    deploying = [unit for unit in mustered(battle, player) if not IN_RESERVES.on(unit)]
    free = [unit for unit in deploying if not battle.is_titan(unit)]
    if (most := min(len(free), len(deploying) - 1)) > 0:
        droppers = [index for index, unit in enumerate(free) if all_may(battle, unit, Arrival.DEEP_STRIKE)]
        droppers.sort(key=lambda index: battle.stat(free[index].models[0], Stat.M))
        decision = Pick(
            player=player,
            rule=RULE,
            prompt="Choose any units to hold in Reserves",
            options=[Option(battle.name(unit), Intent.HOLD_BACK, unit.id) for unit in free],
            least=0,
            most=most,
            barred=partial(_barred, battle),
            default=tuple(droppers[: min(_MOST_SUGGESTED, len(deploying) // 3)]),
        )
        for index in sorted((yield from ask(decision)).options):
            put_in_reserves(battle, free[index])


def _barred(battle: Battle3e, unit: int, _target: int | None) -> Fault | None:
    return Fault(RULE, "a Titan may never be placed in Reserves") if battle.is_titan(battle.units[unit]) else None


def put_in_reserves(battle: Battle3e, unit: Unit) -> None:
    """Keep a unit off the table, or take it off, with all that it carries."""
    battle.note(unit, IN_RESERVES)
    battle.withdraw(unit, rule=AERIAL if is_flyer(battle, unit) else RULE)


def in_reserves(battle: Battle3e, player: int) -> list[Unit]:
    """A player's units in Reserves or Aerial Reserves, other than passengers."""
    return [unit for unit in off_the_table(battle, player) if IN_RESERVES.on(unit)]


def is_flyer(battle: Battle3e, unit: Unit) -> bool:
    """Whether a unit waits in Aerial Reserves."""
    return bool(battle.allows(unit, Arrival.FLY_IN))


def all_may(battle: Battle3e, unit: Unit, arrival: Arrival) -> bool:
    """Whether every model of a unit may come on in some way. A transport brings its passengers with it."""
    return all(battle.allows(model, arrival) for model in battle.kinds(unit))
