"""The seismic macro-drill, which is fired at a point, tunnels, and emerges with its passengers."""

import math
from collections.abc import Callable
from functools import partial

from wartable.dice import D6
from wartable.engine.answers import Fault
from wartable.engine.decisions import Forecast, Intent, Option, PlacePoint, Procedure, ask, choose
from wartable.engine.events import AreaCovered, Noted
from wartable.engine.rolling import scatter
from wartable.engine.state import Unit
from wartable.rulesets.heresy.teardrops import gap_from
from wartable.rulesets.hh3.attacks.aim import Aim
from wartable.rulesets.hh3.attacks.attack_data import attack_of
from wartable.rulesets.hh3.attacks.hits import roll_to_hit
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.profiles import Weapon, WeaponProfile
from wartable.rulesets.hh3.terms import Act, Phase, fired_from
from wartable.rulesets.hh3.titans import condition, sabotage
from wartable.rulesets.hh3.titans.emerging import DIAMETER, RULE, can_emerge, emerge, havoc, marker_of, set_marker
from wartable.rulesets.hh3.titans.terms import BURROW, DRILL_AWAY, DRILL_SURFACED
from wartable.table.measure import Point, towards, within
from wartable.table.templates import blast_outline

TUNNELS = 36
_WORTH_OF_A_RIDE = 0.2


def guide_the_drill(battle: Battle3e, carrier: Unit) -> Procedure[None]:
    """As its Shooting phase begins, an Ordinatus may fire its drill, and one that is underground goes on."""
    state = battle.state
    if (state.phase, state.active) != (Phase.SHOOTING, carrier.player) or not battle.on_table(carrier):
        return
    if DRILL_AWAY.on(carrier):
        if not (yield from _emerges(battle, carrier)):
            yield from _tunnel(battle, carrier)
    elif not DRILL_SURFACED.on(carrier) and (drill := _ready_drill(battle, carrier)):
        yield from _launch(battle, carrier, *drill)


def _ready_drill(battle: Battle3e, carrier: Unit) -> tuple[Weapon, WeaponProfile] | None:
    model = carrier.models[0]
    weapons = (each for each in battle.profiles[model].weapons if not condition.silenced_by(battle, model, each))
    drills = ((each, mode) for each in weapons for mode in each.modes if battle.allows(model, BURROW, weapon=mode))
    return None if battle.forbids(carrier, Act.SHOOT) else next(drills, None)


def _launch(battle: Battle3e, carrier: Unit, weapon: Weapon, mode: WeaponProfile) -> Procedure[None]:
    model = carrier.models[0]
    gap = partial(gap_from, battle.field, model)
    aiming = _point(battle, carrier, battle.field.position(model).point, mode.max_range, gap)
    fire = Option(
        f"Fire the {weapon.name}", Intent.SUPPORT, carrier.id, forecast=partial(_worth, battle, carrier, aiming)
    )
    choices = [(fire, True), (Option("Not yet", Intent.PASS), False)]
    prompt = f"Fire the macro-drill of {battle.name(carrier)}?"
    if not (yield from choose(choices, player=carrier.player, rule=RULE, prompt=prompt, unit=carrier.id)):
        return
    if (yield from sabotage.backfires(battle, model, weapon, mode)):
        return
    point = aimed_at = (yield from ask(aiming)).point
    battle.tell(Noted(f"fires its {weapon.name}", carrier.id, opens=True, rule=RULE))
    facts = frozenset({fired_from(weapon.part)} if weapon.part else ())
    if not (
        yield from roll_to_hit(battle, carrier, attack_of(battle, model, mode, Aim(carrier.id), facts), [model])
    ).total:
        x, y = yield from scatter(battle, carrier, aimed_at, D6, always=True)
        point = min(max(x, 0.0), battle.table.width), min(max(y, 0.0), battle.table.depth)
    battle.tell(AreaCovered(model, (), point, DIAMETER, aimed_at, rule=RULE))
    battle.give(carrier, DRILL_AWAY, rule=RULE)
    set_marker(battle, carrier, point)
    if not (yield from _emerges(battle, carrier)):
        battle.tell(Noted("leaves its macro-drill deep underground", carrier.id, rule=RULE))


def _emerges(battle: Battle3e, carrier: Unit) -> Procedure[bool]:
    """The choice between Emerge and Tunnel. Coming up is suggested near an enemy, or when time is short."""
    point = marker_of(carrier)
    up, down = (Option("Emerge", unit=carrier.id), True), (Option("Tunnel", unit=carrier.id), False)
    choices = [down]
    if can_emerge(battle, point):
        enemies = [model for enemy in battle.enemies_of(carrier.player) for model in enemy.models]
        is_near = (battle.field.gaps_to((point,), enemies) < TUNNELS / 2).any()
        choices.insert(0 if is_near or battle.state.round >= battle.mission.rounds - 1 else 1, up)
    prompt = f"Does the macro-drill of {battle.name(carrier)} Emerge, or Tunnel?"
    if emerges := (yield from choose(choices, player=carrier.player, rule=RULE, prompt=prompt, unit=carrier.id)):
        yield from emerge(battle, carrier)
    return emerges


def _tunnel(battle: Battle3e, carrier: Unit) -> Procedure[None]:
    start = marker_of(carrier)
    x, y = point = (yield from ask(_point(battle, carrier, start, TUNNELS, partial(math.dist, start)))).point
    set_marker(battle, carrier, point)
    battle.tell(Noted(f"has its macro-drill tunnel on to ({x:.0f}, {y:.0f})", carrier.id, opens=True, rule=RULE))


def _point(battle: Battle3e, carrier: Unit, start: Point, reach: float, gap: Callable[[Point], float]) -> PlacePoint:
    """Where the marker goes. The suggestion is under as many enemies as can be, or else as near them."""

    def faults(point: Point) -> list[Fault]:
        if not battle.field.contains(point):
            return [Fault(RULE, "that point is not on the table")]
        return [] if within(gap(point), reach) else [Fault(RULE, f'that point is not within {reach:g}"')]

    enemies = sorted(battle.enemies_of(carrier.player), key=lambda enemy: gap(_heart(battle, enemy)))
    points = [*(towards(start, _heart(battle, enemy), reach) for enemy in enemies), start]
    points.sort(key=lambda point: (not can_emerge(battle, point), -havoc(battle, carrier, point)))
    return PlacePoint(
        player=carrier.player,
        rule=RULE,
        prompt=f'Choose where the macro-drill goes, within {reach:g}"',
        unit=carrier.id,
        check=faults,
        candidates=points,
        covers=partial(blast_outline, diameter=DIAMETER),
    )


def _heart(battle: Battle3e, unit: Unit) -> Point:
    return battle.field.position(unit.models[len(unit.models) // 2]).point


def _worth(battle: Battle3e, carrier: Unit, aiming: PlacePoint) -> Forecast:
    """The harm that it could do, and something for bringing its passengers to the fight."""
    passengers = sum(battle.unit_cards[unit.id].points for unit in battle.passengers(carrier.models[0]))
    return Forecast(havoc(battle, carrier, aiming.candidates[0]) + _WORTH_OF_A_RIDE * passengers)
