"""The Blessings and Curses of the core disciplines."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.marks import Status
from wartable.engine.state import Unit
from wartable.rulesets.hh3.attacks.foe import about_target
from wartable.rulesets.hh3.attacks.terms import target_has
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.checks import check_unmodified
from wartable.rulesets.hh3.movement.fall_back import fall_back
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.psychic import terms
from wartable.rulesets.hh3.psychic.manifesting import (
    CURSES_COST,
    bless,
    chance_to_curse,
    chance_to_manifest,
    curse,
    foci,
    reaches,
    sustain,
)
from wartable.rulesets.hh3.psychic.perils import risk
from wartable.rulesets.hh3.routines import Action, action, routine
from wartable.rulesets.hh3.statuses import afflict, is_at_risk, statuses_of
from wartable.rulesets.hh3.terms import ROUTED, Act, Phase

WORTH = {terms.RAGING: 0.4, terms.FORESIGHTED: 0.05}
"""An estimate of what each Blessing gains, as a share of its target's points."""


@routine(terms.BIOMANTIC_RAGE)
def biomantic_rage(battle: Battle3e, charger: Unit) -> Procedure[None]:
    """A Disordered Charge takes no Blessing."""
    if not battle.forbids(charger, Act.CHARGE_IN_ORDER):
        yield from _offer_blessing(battle, charger, terms.RAGING)


@routine(terms.FORESIGHTS_BLESSING)
def foresights_blessing(battle: Battle3e, firers: Unit) -> Procedure[None]:
    """It is for a Shooting Attack of the Shooting phase."""
    if battle.state.phase == Phase.SHOOTING:
        yield from _offer_blessing(battle, firers, terms.FORESIGHTED)


@action(terms.MIND_BURST)
def mind_burst(battle: Battle3e, unit: Unit) -> list[Action]:
    """It can be aimed at anything that could be shot at, other than a Vehicle."""
    targets = [it for it in battle.enemies_of(unit.player) if not (battle.is_engaged(it) or battle.is_vehicle(it))]
    return _curses(battle, unit, terms.MIND_BURST, targets, _burst)


@routine(terms.TRANQUILLITY)
def tranquillity(battle: Battle3e, unit: Unit) -> Procedure[None]:
    """It can be aimed at a unit that has a Psyker."""
    if unit.player == battle.state.active:
        psykers = [it for it in battle.enemies_of(unit.player) if target_has(terms.PSYKER) in about_target(battle, it)]
        yield from _offer(unit, terms.TRANQUILLITY, _curses(battle, unit, terms.TRANQUILLITY, psykers, _becalm))


def _offer_blessing(battle: Battle3e, target: Unit, status: Status) -> Procedure[None]:
    if target.player != battle.state.active or status.on(target):
        return
    worth, offered = WORTH[status] * battle.datasheets[target.id].points, list[Action]()
    for unit in battle.units_of(target.player):
        for focus in [each for each in foci(battle, unit, status.name) if reaches(battle, each, target)][:1]:
            forecast = partial(Forecast, chance_to_manifest(battle, focus) * worth, risk(battle, unit))
            label = f"{status.name} from {battle.name(unit)}"
            option = Option(label, Intent.SUPPORT, unit.id, target.id, focus, forecast=forecast)
            offered.append((option, partial(bless, battle, focus, target, status)))
    yield from _offer(target, status.name, offered)


def _offer(unit: Unit, power: str, offered: list[Action]) -> Procedure[None]:
    """The suggestion is whichever gains most, if any is worth its risk."""
    choices: list[Action] = [(Option("Manifest nothing", Intent.PASS), lambda: None), *offered]
    choices.sort(key=lambda choice: -choice[0].forecast().gain if choice[0].forecast else 0)
    deed = yield from choose(choices, player=unit.player, rule=power, prompt=f"Manifest {power}?", unit=unit.id)
    yield from deed() or ()


def _curses(
    battle: Battle3e,
    unit: Unit,
    power: str,
    targets: list[Unit],
    deed: Callable[[Battle3e, int, Unit], Procedure[None]],
) -> list[Action]:
    offered: list[Action] = []
    able = foci(battle, unit, power)
    for target in targets:
        for focus in [each for each in able if reaches(battle, each, target)][:1]:
            harm = chance_to_curse(battle, target) * CURSES_COST * battle.datasheets[target.id].points
            forecast, label = partial(Forecast, harm, risk(battle, unit)), f"{power} on {battle.name(target)}"
            option = Option(label, Intent.SUPPORT, unit.id, target.id, focus, forecast=forecast)
            offered.append((option, partial(deed, battle, focus, target)))
    return offered


def _burst(battle: Battle3e, focus: int, target: Unit) -> Procedure[None]:
    if not (yield from curse(battle, focus, target, terms.MIND_BURST)):
        return
    for status in statuses_of(target):
        battle.lift(target, status, rule=terms.MIND_BURST)
    yield from fall_back(battle, target)
    if is_at_risk(battle, target, ROUTED):
        checked = yield from check_unmodified(battle, target, Stat.LD, why=terms.MIND_BURST)
        if not checked.passed:
            afflict(battle, target, ROUTED, rule=terms.MIND_BURST)


def _becalm(battle: Battle3e, focus: int, target: Unit) -> Procedure[None]:
    if (yield from curse(battle, focus, target, terms.TRANQUILLITY)):
        sustain(battle, focus, target, replace(terms.TRANQUIL, until=(battle.state.active, Phase.START.value)))
