"""Dropship Hulks: good cover, with a table of surprises for those who stay in it."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from wartable.dice import D6, Dice
from wartable.engine.added_terrain import add_terrain, change_added_terrain, remove_terrain
from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.events import Noted
from wartable.engine.rolling import roll, roll_off
from wartable.rulesets.hh2.apex import siting
from wartable.rulesets.hh2.apex.explosions import explode
from wartable.rulesets.hh2.apex.maps import HulkSize
from wartable.rulesets.hh2.apex.terms import FRESH_MUNITIONS, shields_of
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.forecasts import worth
from wartable.rulesets.hh2.vehicles.terms import ZOOMING
from wartable.table.kernels.layout import Floats
from wartable.table.measure import Outline, Point, centre_of, closer_than
from wartable.table.terrain import Kind, Terrain

RULE = "Dropship Hulks"
NAME = "Dropship Hulk"
MOST = Dice(1, sides=3, plus=2)
MELTDOWN = "Reactor Meltdown"
EXPLAINED = (
    "Difficult Terrain with a 4+ Cover Save. Occupied as a Game Turn ends, it rolls a D6: "
    "1 Reactor Meltdown, 2-3 Power Surge, 4-5 Fresh Munitions, 6 Void Shields."
)
_SHIELDED = (
    "Difficult Terrain with a 4+ Cover Save, and a 3+ Invulnerable Save against shots from outside it. "
    "It is removed as this Game Turn ends."
)


def place_hulks(battle: HeresyBattle, player: int, size: HulkSize) -> Procedure[None]:
    """A player rolls for Dropship Hulks and places them."""
    count = yield from siting.how_many(battle, player, MOST, rule=RULE)
    for number in range(count):
        barred = {
            "in Difficult or Dangerous Terrain, such as the ground round a Grav-mine": siting.ground_of(
                battle, battle.ground.difficult
            ),
            "in Impassable Terrain": siting.ground_of(battle, battle.ground.impassable),
            "on an Objective marker": siting.under_markers(siting.objectives(battle)),
        }
        sites = siting.Siting(battle, RULE, NAME, _hull(size), barred)
        prompt = f"Place {NAME} {number + 1} of {count} ({_measurements(size)})"
        if not (point := (yield from sites.choose(player, prompt, partial(_appeal, battle, number)))):
            return
        put_hulk(battle, point, size)


def put_hulk(battle: HeresyBattle, point: Point, size: HulkSize) -> int:
    """Put a Dropship Hulk on the table, and return its number."""
    hulk = Terrain(Kind.DROPSHIP_HULK, siting.put_at(_hull(size), point), NAME, rules=EXPLAINED)
    return add_terrain(battle, hulk, rule=f"{RULE}: {_measurements(size)}")


def sheltering(battle: HeresyBattle, hulk: int, models: Iterable[int]) -> list[int]:
    """Those of some models that are within a hulk's bounds. A Zooming Flyer is above it."""
    grounded = [model for model in models if battle.models[model].position and not ZOOMING.on(battle.models[model])]
    gaps = battle.field.gaps_to(battle.state.added_terrain[hulk].outline, grounded).tolist() if grounded else []
    return [model for model, gap in zip(grounded, gaps, strict=True) if closer_than(gap, 0.0)]


def roll_for_hulks(battle: HeresyBattle, player: int) -> Procedure[None]:
    """As a Game Turn ends, a hulk whose shields have had their turn is removed, and each occupied one is rolled for."""
    for hulk in siting.middles(battle, Kind.DROPSHIP_HULK):
        if shields_of(hulk).on(battle.state):
            battle.lift(battle.state, shields_of(hulk))
            remove_terrain(battle, hulk, rule=RULE)
        elif inside := sheltering(battle, hulk, range(len(battle.models))):
            battle.tell(Noted(f"rolls for the {_name(battle, hulk)}", player=player, opens=True, rule=RULE))
            yield from _apply(battle, hulk, inside, (yield from roll(battle, player, D6, "hulk", rule=RULE)))


def _apply(battle: HeresyBattle, hulk: int, inside: list[int], result: int) -> Procedure[None]:
    piece = battle.state.added_terrain[hulk]

    def become(state: str, *, dangerous: bool = False, rules: str = EXPLAINED) -> None:
        changed = replace(piece, name=f"{NAME} ({state})", dangerous=dangerous, rules=rules)
        change_added_terrain(battle, hulk, changed, rule=RULE)

    match result:
        case 1:
            battle.tell(Noted("the hulk explodes, hitting every model in it", rule=MELTDOWN))
            yield from explode(battle, centre_of(piece.outline), inside, rule=MELTDOWN)
            remove_terrain(battle, hulk, rule=RULE)
        case 2 | 3:
            become("Power Surge: Dangerous Terrain", dangerous=True)
        case 4 | 5:
            become(FRESH_MUNITIONS.name)
            yield from _issue_munitions(battle, inside)
        case _:
            become("Void Shields", rules=_SHIELDED)
            battle.give(battle.state, shields_of(hulk))


def _issue_munitions(battle: HeresyBattle, inside: list[int]) -> Procedure[None]:
    """The suggestion is the unit that is worth most, of those that have none."""
    units = [battle.units[unit] for unit in dict.fromkeys(battle.models[model].unit for model in inside)]
    is_disputed = any(unit.player != units[0].player for unit in units)
    player = (yield from roll_off(battle, FRESH_MUNITIONS.name)) if is_disputed else units[0].player
    units.sort(key=lambda unit: (FRESH_MUNITIONS.on(unit), -worth(battle, unit)))
    choices = [(Option(battle.name(unit), unit=unit.id), unit) for unit in units if unit.player == player]
    unit = yield from choose(choices, player=player, rule=RULE, prompt=f"Who takes the {FRESH_MUNITIONS.name}?")
    battle.give(unit, FRESH_MUNITIONS, rule=RULE)


def _name(battle: HeresyBattle, hulk: int) -> str:
    x, y = centre_of(battle.state.added_terrain[hulk].outline)
    return f"{NAME} at ({x:.1f}, {y:.1f})"


def _measurements(size: HulkSize) -> str:
    return size.marked(f'{size.length:g}" by {size.width:g}"')


def _hull(size: HulkSize) -> Outline:
    """A fuselage that tapers to each end."""
    x, y = size.length / 2, size.width / 2
    side = (-x, -y / 2), (-x / 2, -y), (x / 2, -y), (x, -y / 2)
    return (*side, *((-along, -across) for along, across in side))


def _appeal(battle: HeresyBattle, number: int, points: Floats) -> Floats:
    """As near as may be to each Objective in turn."""
    objectives = siting.objectives(battle)
    return -siting.apart(points, [objectives[number % len(objectives)]])
