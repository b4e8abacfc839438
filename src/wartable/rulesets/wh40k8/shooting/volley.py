"""Resolving a unit's declared shots, one target at a time."""

from collections.abc import Sequence

from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.events import Declared
from wartable.odds.answer import Odds
from wartable.rulesets.wh40k8.attacks.sequence import Use, resolve
from wartable.rulesets.wh40k8.missions.mission import mission_of
from wartable.rulesets.wh40k8.odds.in_battle import exact
from wartable.rulesets.wh40k8.shooting.shots import Shot, uses_of
from wartable.rulesets.wh40k8.shooting.targeting import FieldOfFire

ORDER = "Order of Targets"


def fire(lines: FieldOfFire, shots: Sequence[Shot]) -> Procedure[None]:
    """Fire some shots. Their range, sight and cover stay as they were declared, whoever falls meanwhile."""
    armoury = lines.armoury
    battle, unit = armoury.battle, armoury.unit
    uses: dict[int, list[Use]] = {}
    for shot in shots:
        uses.setdefault(shot.target, []).extend(uses_of(lines, shot))
        armoury.spend(shot.gun)
    if not uses:
        return
    inches = battle.distance(armoury.platform, battle.units[shots[0].target])
    action, rule = ("overwatch", "Overwatch") if armoury.overwatch else ("shooting", "Shooting")
    battle.tell(Declared(action, unit.id, tuple(uses), round(inches, 2), rule=rule))
    while left := [battle.units[target] for target in uses if battle.on_table(battle.units[target])]:
        choices = [(Option(battle.name(each), unit=unit.id, target=each.id), each) for each in left]
        prompt = "Choose the target to resolve next"
        target = yield from choose(choices, player=unit.player, rule=ORDER, prompt=prompt, unit=unit.id, routine=True)
        yield from mission_of(battle).before_attacks(battle, unit, target)
        yield from resolve(battle, unit, target, uses.pop(target.id))


def odds_of(lines: FieldOfFire, shots: Sequence[Shot]) -> Odds:
    """The exact outcome of some shots at one target."""
    battle = lines.armoury.battle
    return exact(battle, battle.units[shots[0].target], [use for shot in shots for use in uses_of(lines, shot)])
