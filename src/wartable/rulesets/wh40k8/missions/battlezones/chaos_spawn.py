"""The Chaos Spawn that each player has to hand, in case an enemy psyker should become one."""

from msgspec.structs import replace

from wartable.armies.army import Army, UnitEntry, WeaponMode
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.events import NotApplied, Noted
from wartable.engine.missions.house_rules import HouseData, HouseRules
from wartable.engine.setup import Setup
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.lists.army_lists import ARMY_LISTS
from wartable.rulesets.wh40k8.lists.datasheets import keywords_of
from wartable.rulesets.wh40k8.missions.narrative.sentries.extras import call_up
from wartable.rulesets.wh40k8.missions.narrative.spots import set_up_near
from wartable.rulesets.wh40k8.missions.terms import LEFT_OUT
from wartable.rulesets.wh40k8.movement.terms import SET_ASIDE
from wartable.table.measure import Point

_WARP_BORN = "WARP-BORN"
"""The keyword that tells these from any that an army has of its own."""
_ROOM_SOUGHT = 0, 1, 2, 3, 6, 12


class Spawn(HouseData, frozen=True):
    """Its datasheet, and how many a player may be issued."""

    unit: UnitEntry
    most: int
    weapons: dict[str, tuple[WeaponMode, ...]] = {}  # noqa: RUF012

    def __post_init__(self) -> None:
        ARMY_LISTS.validate(Army(ARMY_LISTS.ruleset, "Chaos Spawn", (self.unit,), self.weapons))
        if [model.count for model in self.unit.models] != [1]:
            raise ValueError("the unit must be one model")


SPAWN = HouseRules("wartable.rulesets.wh40k8.missions.maps", "chaos-spawn.toml", Spawn)


def spawn_for(setup: Setup, player: int) -> Army | None:
    """One for each of the enemy's units of psykers."""
    spawn, own = SPAWN.of(setup), setup.armies[player]
    enemies = (unit for other, army in enumerate(setup.armies) if other != player for unit in army.units)
    psykers = sum(any(Keyword.PSYKER in keywords_of(model) for model in unit.models) for unit in enemies)
    (model,) = spawn.unit.models
    model = replace(model, keywords=(*model.keywords, _WARP_BORN.title()))
    unit = replace(spawn.unit, models=(model,), rules=(*spawn.unit.rules, "Exempt from Tactical Reserves"))
    units = (unit,) * min(psykers, spawn.most)
    return Army(own.ruleset, own.name, units, spawn.weapons) if units else None


def set_the_spawn_aside(battle: Battle40k) -> None:
    """A step, before any other: they are no part of the armies."""
    for unit in battle.units:
        if battle.has(unit, _WARP_BORN):
            battle.note(unit, LEFT_OUT)
            battle.note(unit, SET_ASIDE)


def raise_a_spawn(battle: Battle40k, player: int, spot: Point, rule: str) -> Procedure[None]:
    """A player may set one up on a spot, or as near it as there is room."""
    rule = SPAWN.of(battle.setup).marked(rule)
    spare = (each for each in battle.units if each.player == player and SET_ASIDE.on(each))
    if (unit := next((each for each in spare if battle.has(each, _WARP_BORN)), None)) is None:
        battle.tell(NotApplied("the enemy has no Chaos Spawn left to place", rule=rule))
        return
    choices = [(Option(f"Place a {battle.unit_cards[unit.id].name}"), True), (Option("Place none", Intent.PASS), False)]
    if not (yield from choose(choices, player=player, rule=rule, prompt="The psyker's remains are stirring")):
        return
    for inches in _ROOM_SOUGHT:
        if (yield from set_up_near(battle, unit, spot, inches, "where the psyker stood", rule=rule, near=spot)):
            call_up(unit)
            battle.tell(Noted("is all that is left of the psyker", unit.id, rule=rule))
            return
    battle.tell(NotApplied("there is no room for it", unit.id, rule=rule))
