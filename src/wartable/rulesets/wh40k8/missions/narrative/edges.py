"""Setting a unit up by an edge of the table."""

from collections.abc import Sequence
from functools import partial

from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.setting_down import table_centre
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.movement.arriving import strip
from wartable.rulesets.wh40k8.movement.placing import Placement
from wartable.rulesets.wh40k8.terms import ENGAGEMENT_RANGE
from wartable.table.battlefield import Battlefield
from wartable.table.measure import TOLERANCE, Outline, Point
from wartable.table.zones import Edge

CHOICE = "Choose an Edge"


def aim_of(battle: Battle40k, unit: Unit) -> Point:
    """Where an arriving unit would like to be: at its player's richest prize, or else in the middle of the table."""
    places = []
    for prize in (each for part in battle.mission.scoring for each in part.prizes(battle, unit.player)):
        if prize.point and prize.is_open_to(unit.id):
            places.append((prize.points, prize.point))
        elif prize.unit is not None and battle.on_table(quarry := battle.units[prize.unit]):
            places.append((prize.points, battle.field.position(quarry.models[0]).point))
    return max(places, key=lambda place: place[0], default=(0, table_centre(battle)))[1]


def by_an_edge(
    battle: Battle40k,
    unit: Unit,
    edges: Sequence[Edge],
    *,
    rule: str,
    inches: float = 6,
    wholly: bool = True,
    clear_of_enemies: float = ENGAGEMENT_RANGE,
) -> Procedure[bool]:
    """A player picks one of some edges, and sets a unit up within a distance of it. False if there is no room."""
    aim, choices = aim_of(battle, unit), []
    overhang = 0 if wholly else 2 * max(battle.profiles[model].footprint.radius for model in unit.models)
    for edge in sorted(edges, key=lambda edge: edge.distance(battle.table, aim)):
        near, where = strip(battle.table, edge, inches), f'within {inches:g}" of the {edge} edge'
        terms = partial(Placement, battle, unit, rule, where=where, clear_of_enemies=clear_of_enemies, reinforcing=True)
        loose = terms(strip(battle.table, edge, inches + overhang), objection=partial(_strays, unit, near, where))
        if steps := terms(near).somewhere(aim) or loose.somewhere(aim):
            choices.append((Option(f"The {edge} edge"), (loose, steps)))
    if not choices:
        return False
    prompt = f"By which edge does {battle.name(unit)} arrive?"
    placement, suggestion = yield from choose(choices, player=unit.player, rule=CHOICE, prompt=prompt, unit=unit.id)
    battle.deploy(unit, (yield from placement.choose(unit.player, suggestion)), rule=rule)
    return True


def _strays(unit: Unit, near: Outline, where: str, field: Battlefield) -> str:
    return f"every model must be {where}" if field.gaps_to(near, unit.models).max() > TOLERANCE else ""
