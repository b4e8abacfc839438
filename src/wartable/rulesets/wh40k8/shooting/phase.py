"""The Shooting phase: one unit at a time declares its shots and fires them."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from wartable.engine.agenda import activation
from wartable.engine.answers import Fault
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.routines import Action, own_actions
from wartable.rulesets.wh40k8.shooting.declaring import Declaring
from wartable.rulesets.wh40k8.shooting.gunnery import Gunnery
from wartable.rulesets.wh40k8.shooting.guns import Armoury
from wartable.rulesets.wh40k8.shooting.refusals import why_not_shoot
from wartable.rulesets.wh40k8.shooting.shots import Shot, shots_at
from wartable.rulesets.wh40k8.shooting.targeting import FieldOfFire
from wartable.rulesets.wh40k8.shooting.terms import CHOOSE_TARGETS, CHOOSE_UNIT, HAS_SHOT
from wartable.rulesets.wh40k8.shooting.volley import fire, odds_of
from wartable.rulesets.wh40k8.terms import Timing

_WORTH_SPLITTING = 1.1
"""How much more than fire at one target a split must be expected to gain, if it is to be offered ready made."""


@activation("wh40k8: shoot with a unit")
def shoot_with_a_unit(battle: Battle40k) -> Procedure[None]:
    """The active player shoots with one more unit, or ends the phase."""
    player = battle.state.active
    choices: list[tuple[Option, Unit | None]] = [
        (Option(f"Shoot with {battle.name(unit)}", Intent.ACTIVATE, unit.id), unit)
        for unit in battle.units
        if unit.player == player and unit.models and not HAS_SHOT.on(unit)
        if not Armoury(battle, unit).refusal() or _instead(battle, unit)
    ]
    choices.append((Option("End the Shooting phase", Intent.PASS), None))
    prompt, barred = "Choose a unit to shoot with", partial(_barred, battle)
    if unit := (yield from choose(choices, player=player, rule=CHOOSE_UNIT, prompt=prompt, barred=barred)):
        battle.schedule(shoot_with_a_unit())
        battle.note(unit, HAS_SHOT)
        yield from shoot(battle, unit, _instead(battle, unit))


def shoot(battle: Battle40k, unit: Unit, instead: Sequence[Action] = ()) -> Procedure[None]:
    """A unit shoots, holds its fire, or does one of some other things."""
    armoury = Armoury(battle, unit)
    ways = [] if armoury.refusal() else _ways_to_shoot(FieldOfFire(armoury))
    choices = [*ways, *instead, (Option("Hold fire", Intent.PASS), lambda: None)]
    prompt, barred = "Choose a target", partial(why_not_shoot, battle)
    deed = yield from choose(
        choices, player=unit.player, rule=CHOOSE_TARGETS, prompt=prompt, unit=unit.id, barred=barred
    )
    yield from deed() or ()


def _ways_to_shoot(lines: FieldOfFire) -> list[Action]:
    """All at each target, nearest first; a split that pays, if there is one; and weapon by weapon."""
    battle, unit, gunnery = lines.armoury.battle, lines.armoury.unit, Gunnery(lines)
    enemies = sorted(lines.enemies, key=partial(battle.distance, lines.armoury.platform))
    by_target = {enemy.id: shots for enemy in enemies if (shots := shots_at(lines, enemy))}
    every = [shot for shots in by_target.values() for shot in shots]
    declaring = Declaring(lines, gunnery, every)

    @cache
    def best_at(target: int) -> list[Shot]:
        return gunnery.best(by_target[target])

    def all_at(target: int) -> Action:
        option = Option(
            f"Shoot at {battle.name(battle.units[target])}",
            Intent.SHOOT,
            unit.id,
            target,
            forecast=lambda: gunnery.forecast(best_at(target)),
            odds=lambda: odds_of(lines, best_at(target) or by_target[target][:1]),
            binds_charge=False,
        )
        return option, partial(_declare_and_fire, lines, partial(declaring.all_at, target))

    ways = list(map(all_at, by_target))
    split = gunnery.best(every) if len(by_target) > 1 else []
    if len({shot.target for shot in split}) > 1:
        forecast = gunnery.forecast(split)
        if forecast.gain > _WORTH_SPLITTING * max(gunnery.forecast(best_at(target)).gain for target in by_target):
            option = Option(_described(battle, split), unit=unit.id, forecast=lambda: forecast)
            ways.append((option, partial(fire, lines, split)))
    if any(len(shots) > 1 for shots in by_target.values()) or len({shot.gun for shot in every}) > 1:
        option = Option("Choose weapons and split fire", unit=unit.id)
        ways.append((option, partial(_declare_and_fire, lines, declaring.weapon_by_weapon)))
    return ways


def _declare_and_fire(lines: FieldOfFire, declare: Callable[[], Procedure[list[Shot]]]) -> Procedure[None]:
    yield from fire(lines, (yield from declare()))


def _described(battle: Battle40k, shots: Sequence[Shot]) -> str:
    names: dict[int, list[str]] = {}
    for shot in shots:
        names.setdefault(shot.target, []).extend(mode.name for mode in shot.setting)
    parts = (
        ", ".join(f"{each.count(name)} {name}".removeprefix("1 ") for name in dict.fromkeys(each))
        + f" at {battle.name(battle.units[target])}"
        for target, each in names.items()
    )
    return f"Split fire: {'; '.join(parts)}"


def _instead(battle: Battle40k, unit: Unit) -> list[Action]:
    return own_actions(battle, unit, Timing.INSTEAD_OF_SHOOTING) if battle.on_table(unit) else []


def _barred(battle: Battle40k, unit: int, target: int | None) -> Fault | None:
    if HAS_SHOT.on(battle.units[unit]):
        return Fault(CHOOSE_UNIT, "it has shot in this phase")
    return why_not_shoot(battle, unit, target)
