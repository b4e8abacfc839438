"""How a Titan dies: as a hulk, in a fireball, or full length across the battlefield."""

from collections.abc import Mapping

from wartable.engine.added_terrain import add_terrain
from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.state import Unit
from wartable.rulesets.hh3.attacks.aim import Blow
from wartable.rulesets.hh3.attacks.hazards import inflict
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.casualties import EVACUATE, destroy, remove_casualties
from wartable.rulesets.hh3.routines import run_for_unit, run_routines
from wartable.rulesets.hh3.titans import condition, terms
from wartable.rulesets.hh3.titans.falling import area_of_destruction
from wartable.rulesets.hh3.titans.terms import Fate
from wartable.rulesets.hh3.titans.trampling import aim_from
from wartable.table.measure import Outline, Point, within
from wartable.table.terrain import Kind, Solid, Terrain

COLLAPSE = Blow(14, 5, 8)
FIREBALLS = {
    Fate.REACTOR_CASCADE: ((6, Blow(16, 2, 10)), (12, Blow(6, 3, 4)), (float("inf"), Blow(4, None, 1))),
    Fate.REACTOR_BREACH: ((12, Blow(6, 3, 4)),),
}
"""The hit on each model within so many inches. A model takes only the innermost."""
HULK_HEIGHT = 0.1
"""A dead Titan blocks sight no more than a live one."""
_LAST_WORDS = {
    Fate.REACTOR_FAILURE: "slumps where it stands, its reactor dead",
    Fate.MORTAL_BLOW: "stands lifeless, its princeps dead",
    Fate.REACTOR_CASCADE: "explodes, and the blast sweeps the whole battlefield",
    Fate.TITAN_FALL: "topples and falls",
    Fate.REACTOR_BREACH: "explodes",
}


def settle(battle: Battle3e, titan: Unit) -> Procedure[None]:
    """End an attack on a Titan. One that it has doomed meets its fate."""
    yield from run_for_unit(battle, titan, terms.SHAKEN)
    if not (fate := condition.fate(titan)) or not titan.models:
        return
    model, noted = titan.models[0], terms.KILLER.of(titan)
    killer, at = None if noted is None else battle.units[noted], battle.field.position(model)
    feet, passengers = battle.profiles[model].footprint.outline(at), battle.passengers(model)
    battle.tell(Noted(_LAST_WORDS[fate], titan.id, rule=fate.rule))
    crushed = []
    if fate is Fate.TITAN_FALL:
        crushed = yield from area_of_destruction(battle, titan, _attacker(battle, titan, killer))
    destroy(battle, titan, rule=fate.rule, by=killer)
    for unit in passengers:
        yield from run_routines(battle, unit, [EVACUATE])
    if fate.leaves_a_hulk:
        hulk = Terrain(Kind.IMPASSABLE, feet, f"Hulk of {battle.name(titan)}", (Solid(feet, HULK_HEIGHT),))
        add_terrain(battle, hulk, rule=fate.rule)
    blows = _fireball(battle, feet, fate) if fate in FIREBALLS else dict.fromkeys(crushed, COLLAPSE)
    yield from _devastate(battle, titan, at.point, blows, rule=fate.rule)
    for unit in battle.units:
        if battle.on_table(unit) and not battle.are_enemies(titan.player, unit.player):
            yield from run_for_unit(battle, unit, terms.FRIENDLY_TITAN_LOST)


def _attacker(battle: Battle3e, titan: Unit, killer: Unit | None) -> int:
    is_an_enemy = killer and battle.are_enemies(titan.player, killer.player)
    return killer.player if killer and is_an_enemy else battle.opponents(titan.player)[0]


def _fireball(battle: Battle3e, feet: Outline, fate: Fate) -> dict[int, Blow]:
    models = battle.field.standing().tolist()
    gaps = zip(models, battle.field.gaps_to(feet, models), strict=True)
    hits = ((model, blow) for model, gap in gaps for inches, blow in reversed(FIREBALLS[fate]) if within(gap, inches))
    return dict(hits)


def _devastate(
    battle: Battle3e, titan: Unit, centre: Point, blows: Mapping[int, Blow], *, rule: str
) -> Procedure[None]:
    """Each of some models takes one hit, and then the dead are removed. Like models of one Wound roll together."""

    def lot(model: int) -> tuple[Blow, object]:
        return blows[model], battle.kind(model) if battle.model_cards[model].wounds == 1 else model

    struck = [unit for unit in battle.units if any(model in blows for model in unit.models)]
    for unit in struck:
        lots: dict[tuple[Blow, object], list[int]] = {}
        for model in filter(blows.__contains__, battle.standing(unit)):
            lots.setdefault(lot(model), []).append(model)
        for (blow, _), models in lots.items():
            aim = aim_from(battle, unit, centre, tuple(models))
            yield from inflict(battle, aim, blow, len(models), rule=rule, by=titan)
    for unit in struck:
        yield from remove_casualties(battle, unit)
