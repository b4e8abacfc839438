"""Bombing Runs: a Zooming Flyer drops one Bomb on a model that it has passed over."""

from dataclasses import replace
from functools import partial

import shapely

from wartable.dice import D6
from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.effects_battle import NO_FACTS
from wartable.engine.moving import label
from wartable.engine.rolling import scatter
from wartable.engine.state import Unit
from wartable.rulesets.hh2.attack_data import blast_diameter, shot
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.foe import Foe
from wartable.rulesets.hh2.forecasts import harm, worth
from wartable.rulesets.hh2.profiles import WeaponType
from wartable.rulesets.hh2.routines import run_routines, triggered
from wartable.rulesets.hh2.shooting.discharge import Discharge
from wartable.rulesets.hh2.shooting.field_of_fire import FieldOfFire
from wartable.rulesets.hh2.shooting.flyers import on_the_ground
from wartable.rulesets.hh2.shooting.guns import Aiming, Gun
from wartable.rulesets.hh2.shooting.markers import BlastAim
from wartable.rulesets.hh2.shooting.shots import Shot
from wartable.rulesets.hh2.shooting.sighting import Sighting, facing_hit
from wartable.rulesets.hh2.shooting.terms import Occasion
from wartable.rulesets.hh2.terms import LOCKED, Act, Timing
from wartable.rulesets.hh2.vehicles.terms import BOMBING_RUN, WEAPON_LOST
from wartable.table.measure import Point, offset

RULE = BOMBING_RUN.name
SMALLEST_BLAST = 3


class _Drop(BlastAim):
    """A marker that starts over the one model in its sighting, and scatters D6" whatever the crew's skill."""

    __slots__ = ()

    def place(self) -> Procedure[Point]:
        yield from ()
        return self.points()[0]

    def stray(self, aimed_at: Point) -> Procedure[Point]:
        return scatter(self.battle, self.unit, aimed_at, D6)


def bombing_run(battle: HeresyBattle, model: int, flown: float) -> Procedure[None]:
    """Offer a Flyer that has just flown so many inches straight ahead the chance to drop a Bomb."""
    bombs = _bombs(battle, model)
    if not bombs or battle.models[model].position is None or battle.forbids(model, Act.AIM):
        return
    unit = battle.unit_of(model)
    drops = [_lay(battle, bomb, victim) for victim in _passed_over(battle, model, flown) for bomb in bombs]
    choices: list[tuple[Option, tuple[Shot, Unit] | None]] = [
        (option, (fired, target)) for _, option, fired, target in sorted(drops, key=lambda drop: -drop[0])
    ]
    choices.append((Option("Drop no Bomb", Intent.PASS), None))
    prompt = f"Does {battle.name(unit)} make a Bombing Run?"
    if chosen := (yield from choose(choices, player=unit.player, rule=RULE, prompt=prompt, unit=unit.id)):
        yield from _release(battle, *chosen)


def _bombs(battle: HeresyBattle, model: int) -> list[Aiming]:
    """One of each kind of Bomb that a model has left."""
    left = {
        mode: Gun(model, slot, weapon)
        for slot, weapon in enumerate(battle.profiles[model].weapons)
        for mode in weapon.modes
        if mode.type is WeaponType.BOMB and not WEAPON_LOST.about(slot).on(battle.models[model])
    }
    return [(gun, mode) for mode, gun in left.items()]


def _passed_over(battle: HeresyBattle, model: int, flown: float) -> list[int]:
    """The enemy models, on the ground and not locked in combat, that were under any part of a Flyer on its way."""
    end, footprint = battle.field.position(model), battle.model_cards[model].footprint
    x, y = offset(end.point, end.facing, -flown)
    corners = [*footprint.outline(end._replace(x=x, y=y)), *footprint.outline(end)]
    swathe = tuple((x, y) for x, y in shapely.get_coordinates(shapely.MultiPoint(corners).convex_hull)[:-1].tolist())
    enemies = (enemy for enemy in battle.enemies_of(battle.unit_of(model).player) if not LOCKED.on(enemy))
    below = on_the_ground(battle, [each for enemy in enemies for each in enemy.models])
    return [each for each, gap in zip(below, battle.field.gaps_to(swathe, below), strict=True) if gap < 0]


def _lay(battle: HeresyBattle, bomb: Aiming, victim: int) -> tuple[float, Option, Shot, Unit]:
    """A Bomb over one model, with the points that it would destroy if it did not scatter."""
    (gun, mode), target = bomb, battle.unit_of(victim)
    diameter = blast_diameter(battle, gun.model, mode) or SMALLEST_BLAST
    aim = _Drop(battle, gun.model, mode, diameter, Sighting({victim: 0.0}, 0.0), NO_FACTS)
    facing = facing_hit(battle, gun.model, mode, victim)
    attack = replace(shot(battle, gun.model, mode, Foe.of(battle, target.models, facing=facing), NO_FACTS), to_hit=None)
    beneath = aim.balance(aim.points()[0])
    expected = min(harm(battle, gun.model, mode, attack, target, beneath=beneath), worth(battle, target))
    text = f"Drop the {mode.name} on {label(battle, victim)}"
    option = Option(text, Intent.CHOOSE, aim.unit.id, target.id, victim, forecast=partial(Forecast, expected))
    return expected, option, Shot(gun, mode, attack, NO_FACTS, facing, aim=aim), target


def _release(battle: HeresyBattle, fired: Shot, target: Unit) -> Procedure[None]:
    flyer = battle.models[fired.model]
    battle.note(flyer, WEAPON_LOST.about(fired.gun.slot))
    battle.give(flyer, BOMBING_RUN, rule=RULE)
    after_wounding = triggered(battle.in_force(fired.model, Timing.AFTER_WOUNDING, weapon=fired.mode))
    lines = FieldOfFire(battle, battle.unit_of(fired.model), target)
    for unit in (yield from Discharge(battle, lines, Occasion.SHOOTING_PHASE, [fired]).resolve()):
        yield from run_routines(battle, battle.units[unit], after_wounding)
