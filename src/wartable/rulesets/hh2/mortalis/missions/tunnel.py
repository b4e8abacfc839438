"""The Subterranean Tunnel, out of which one of the Attacker's units may come for nothing."""

from wartable.dice import D6
from wartable.engine.decisions import Intent, Option, PlacePoint, Procedure, ask, choose
from wartable.engine.events import NotApplied, Noted
from wartable.engine.marks import Note
from wartable.engine.missions.maps import on_the_table
from wartable.engine.missions.tokens import place_token
from wartable.engine.rolling import roll
from wartable.engine.setting_down import table_centre
from wartable.engine.state import Lasts, Token, Unit
from wartable.rulesets.heresy.goals import nearest_first
from wartable.rulesets.heresy.presence import off_the_table
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.casualties import remove
from wartable.rulesets.hh2.missions.reserves.actions import arrive
from wartable.rulesets.hh2.missions.reserves.interceptor import intercept
from wartable.rulesets.hh2.missions.sides import attacker
from wartable.rulesets.hh2.missions.terms import CANNOT_CHARGE
from wartable.rulesets.hh2.mortalis.missions.costs import cost_of
from wartable.rulesets.hh2.mortalis.missions.markers import open_floor
from wartable.rulesets.hh2.mortalis.missions.placing import ConfinedPlacement, passages
from wartable.rulesets.hh2.movement.moved import count_as_moved
from wartable.rulesets.hh2.movement.terms import HAS_MOVED
from wartable.rulesets.hh2.routines import run_routines
from wartable.rulesets.hh2.sight_of_ground import Lookout
from wartable.rulesets.hh2.terms import Routine
from wartable.table.battlefield import Battlefield
from wartable.table.kernels.layout import Floats
from wartable.table.measure import Point, within
from wartable.table.templates import blast_outline

RULE = "Subterranean Tunnel"
OPENING = "the Tunnel Opening"
CHOSEN = Note("has a Subterranean Tunnel", Lasts.BATTLE)
DIAMETER = 2.0
EMERGES_ON = 4
SPREAD = 6.0
STARTLES = 12.0
_UNDERGROUND = Note("is in the Subterranean Tunnel", Lasts.BATTLE)


def dig_tunnel(battle: HeresyBattle) -> Procedure[None]:
    """After deployment the Attacker may mark the opening, outside both zones, and pick the unit that makes for it."""
    if not CHOSEN.on(battle.state):
        return
    player = attacker(battle)
    limits = open_floor(battle, from_edges=DIAMETER / 2, outside=[zone.outline for zone in battle.state.zones])
    units = sorted(off_the_table(battle, player), key=lambda unit: -cost_of(battle, unit))
    if not (units and (spots := limits.candidates(battle))):
        battle.tell(NotApplied("it needs a unit in Reinforcements, and ground outside both zones", rule=RULE))
        return
    choices: list[tuple[Option, Unit | None]] = [(Option(battle.name(unit), unit=unit.id), unit) for unit in units]
    choices.append((Option("Use no tunnel", Intent.PASS), None))
    if unit := (yield from choose(choices, player=player, rule=RULE, prompt="Choose a unit for the tunnel")):
        decision = PlacePoint(
            player=player,
            rule=RULE,
            prompt=f"Place {OPENING}",
            unit=unit.id,
            check=lambda point: limits.faults(battle, point),
            candidates=nearest_first(spots, table_centre(battle)),
        )
        place_token(battle, OPENING, Token((yield from ask(decision)).point, DIAMETER), rule=RULE, player=player)
        battle.note(unit, _UNDERGROUND)
        battle.tell(Noted("takes to the tunnel", unit.id, rule=RULE))


def emerge(battle: HeresyBattle) -> Procedure[None]:
    """Roll for a unit that is still below. Enemies who are near the opening as it comes up, and see it, are shaken."""
    for unit in filter(_UNDERGROUND.on, off_the_table(battle, battle.state.active)):
        if (yield from roll(battle, unit, D6, "tunnel", rule=RULE)) < EMERGES_ON:
            battle.tell(Noted(f"needs a {EMERGES_ON}+, and is still below", unit.id, rule=RULE))
            continue
        opening = battle.state.tokens[OPENING].point
        startled = [enemy for enemy in battle.enemies_of(unit.player) if _is_startled(battle, enemy, opening)]
        arrivals = yield from _come_up(battle, unit, opening)
        for enemy in startled:
            yield from run_routines(battle, enemy, [Routine.PINNING_TEST])
        yield from intercept(battle, arrivals)


def _is_startled(battle: HeresyBattle, unit: Unit, opening: Point) -> bool:
    apart = battle.field.distances_to(opening, 0.0, unit.models).tolist()
    near = (model for model, inches in zip(unit.models, apart, strict=True) if within(inches - DIAMETER / 2, STARTLES))
    return any(Lookout(battle, model).sees(opening) for model in near)


def _come_up(battle: HeresyBattle, unit: Unit, opening: Point) -> Procedure[list[Unit]]:
    """Set a unit down, but for the models that have no room. Those are lost, the last of the unit first."""
    while unit.models and not (suggestion := _placement(battle, unit, opening).near(opening)):
        room = max(map(len, _placement(battle, unit, opening).crowds(opening)), default=0)
        stranded = unit.models[min(room, len(unit.models) - 1) :]
        battle.tell(Noted(f"has no room by the opening for {len(stranded)} of its models", unit.id, rule=RULE))
        remove(battle, unit, stranded, RULE)
    if not (unit.models and suggestion):
        return []
    steps = yield from _placement(battle, unit, opening).choose(unit.player, suggestion)
    battle.note(unit, HAS_MOVED)
    count_as_moved(battle, unit)
    arrivals = arrive(battle, unit, steps, rule=RULE)
    for each in arrivals:
        battle.give(each, CANNOT_CHARGE)
    return arrivals


def _placement(battle: HeresyBattle, unit: Unit, opening: Point) -> ConfinedPlacement:
    reach, where = SPREAD + DIAMETER / 2, f'within {SPREAD:g}" of {OPENING}'
    from_it = passages(battle).distances

    def admitted(spots: Floats) -> Floats:
        near: Floats = spots[from_it(spots, [opening])[:, 0] <= reach]
        return near

    def objection(field: Battlefield) -> str:
        furthest = from_it([field.position(model).point for model in unit.models], [opening]).max()
        return "" if within(furthest, reach) else f"every model must be {where}, measured round the walls"

    area = on_the_table(battle.table, *blast_outline(opening, 2 * reach))
    return ConfinedPlacement(battle, unit, RULE, area, where, objection=objection, admits=(admitted,))
