"""What terrain does to an Advance or a charge: woods, craters, obstacles and mines."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from wartable.effects.attack import FACES, Check
from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.attacks.wounds import inflict_mortal_wounds
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.movement.ground import ground_of
from wartable.rulesets.wh40k8.movement.limits import Gait, all_are, march
from wartable.rulesets.wh40k8.rolls import roll_check
from wartable.table.battlefield import Battlefield
from wartable.table.crossing import terrain_entered
from wartable.table.marching import March, Steps
from wartable.table.measure import path_length, within

MINES = "Battlescape"
_SLOWED_BY = 2


class Hindrance(NamedTuple):
    """A kind of terrain that slows a unit, however many pieces of it are crossed."""

    rule: str
    pieces: tuple[int, ...]
    halves: bool = False
    """Whether it halves the distance. If not, it takes 2" off."""


def hindrances(battle: Battle40k, unit: Unit, *, charging: bool) -> list[Hindrance]:
    """The terrain on the table that would slow a unit's charge, or its Advance."""
    ground = ground_of(battle.table)
    found = [Hindrance("Woods", ground.woods), Hindrance("Craters", ground.craters)] if charging else []
    if not all_are(battle, unit, Keyword.TITANIC):
        is_big = all_are(battle, unit, Keyword.VEHICLE, Keyword.MONSTER)
        found.append(Hindrance("Obstacles", ground.tank_traps if is_big else ground.tanglewire, halves=True))
    return [each for each in found if each.pieces]


def slowed(rolled: int, crossed: Iterable[Hindrance]) -> int:
    """A distance after some hindrances. It is halved, rounding up, before anything is taken off."""
    halvings = [each.halves for each in crossed]
    return max(0, (math.ceil(rolled / 2) if any(halvings) else rolled) - _SLOWED_BY * halvings.count(False))


def met(battle: Battle40k, unit: Unit, steps: Steps, *, charging: bool) -> list[Hindrance]:
    """The hindrances that a move, which is yet to be made, would cross."""
    found = hindrances(battle, unit, charging=charging)
    return [each for each in found if any(True for _ in crossing(battle, steps, each.pieces))]


def crossing(battle: Battle40k, steps: Steps, pieces: Sequence[int]) -> Iterator[int]:
    """The models that a move takes across some terrain."""
    return (model for model, path in steps if path_length(path) and terrain_entered(battle.field, model, path, pieces))


def routes(
    battle: Battle40k, unit: Unit, rolled: int, *, charging: bool, reach: float
) -> list[tuple[int, tuple[int, ...]]]:
    """Each distance that the hindrances within reach may leave of a roll, longest first, with the terrain to avoid."""
    near, underfoot = [], []
    for each in hindrances(battle, unit, charging=charging):
        least, most = battle.field.measured(_gaps, tuple(unit.models), each.pieces)
        if most < 0:
            underfoot.append(each)
        elif within(least, reach):
            near.append(each)
    choices = (crossed for size in range(len(near) + 1) for crossed in combinations(near, size))
    found = [
        (
            slowed(rolled, (*underfoot, *crossed)),
            tuple(it for each in near if each not in crossed for it in each.pieces),
        )
        for crossed in choices
    ]
    return sorted(found, key=lambda route: -route[0])


def _gaps(field: Battlefield, models: tuple[int, ...], pieces: tuple[int, ...]) -> tuple[float, float]:
    """How far from some terrain the nearest of some models is, and the furthest."""
    gaps = field.gaps(models, field.terrain_rows(pieces)).min(axis=1)
    return float(gaps.min()), float(gaps.max())


def charge_ways(battle: Battle40k, unit: Unit, rolled: int, targets: Sequence[Unit]) -> list[March]:
    """The terms on which a unit can charge, longest first: round the terrain that slows it, or through some of it."""
    found = routes(battle, unit, rolled, charging=True, reach=rolled)
    return [march(battle, unit, inches, Gait.CHARGE, targets=targets, avoiding=avoided) for inches, avoided in found]


def charge_terms(battle: Battle40k, unit: Unit, rolled: int, targets: Sequence[Unit], steps: Steps) -> March:
    """The terms by which a charge move is judged, given what it crosses."""
    return march(battle, unit, slowed(rolled, met(battle, unit, steps, charging=True)), Gait.CHARGE, targets=targets)


def tell_of_slowing(battle: Battle40k, unit: Unit, steps: Steps, *, charging: bool = True) -> None:
    """Say what slows a move that is about to be made."""
    for each in met(battle, unit, steps, charging=charging):
        how = "halved" if each.halves else f'cut by {_SLOWED_BY}"'
        battle.tell(Noted(f"has its {'charge' if charging else 'Advance'} distance {how}", unit.id, rule=each.rule))


def at_risk(battle: Battle40k, steps: Steps, *, charging: bool) -> list[int]:
    """The models that would have to roll for mines. One that can FLY does so only when it charges."""
    minefields = ground_of(battle.table).minefields
    models = crossing(battle, steps, minefields) if minefields else ()
    return [model for model in models if charging or not battle.has(model, Keyword.FLY)]


def trigger_mines(battle: Battle40k, unit: Unit, steps: Steps, *, charging: bool = True) -> Procedure[None]:
    """Roll for each model that has Advanced or charged across a battlescape. Each 1 is a mortal wound to its unit."""
    models, stake = at_risk(battle, steps, charging=charging), battle.datasheets[unit.id].points_a_wound
    if models and (triggered := (yield from count_low_rolls(battle, unit, models, "mines", MINES, stake))):
        yield from inflict_mortal_wounds(battle, unit, triggered, rule=MINES)


def count_low_rolls(
    battle: Battle40k, unit: Unit, models: Sequence[int], purpose: str, rule: str, stake: float, up_to: int = 1
) -> Procedure[int]:
    """Roll a die for each of some models, and count the low ones. Each costs the unit so many points' worth."""
    check = Check(purpose, rule, up_to + 1, tuple(face > up_to or None for face in FACES))
    dice = yield from roll_check(battle, unit, check, models, stake=lambda: stake)
    return sum(die.outcome is None for die in dice)
