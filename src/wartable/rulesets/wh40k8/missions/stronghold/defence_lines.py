"""Defence Lines. They are barricades, which give cover and are fought across, and behind which INFANTRY may duck."""

from dataclasses import dataclass, replace

import shapely

from wartable.engine.added_terrain import add_terrain
from wartable.engine.analyst import harm_at
from wartable.engine.answers import Fault
from wartable.engine.decisions import Forecast, Intent, Option, PlacePoint, Procedure, ask, choose
from wartable.engine.events import NotApplied
from wartable.engine.marks import Status
from wartable.engine.missions.maps import own_zone
from wartable.engine.setting_down import whole_table
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.cover import is_behind
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.missions.fortifications.raising import abreast, outlook
from wartable.rulesets.wh40k8.missions.fortifications.stock import STOCK
from wartable.rulesets.wh40k8.missions.mission_rule import MissionRule
from wartable.rulesets.wh40k8.missions.narrative.stratagems import points_left
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.terms import Phase
from wartable.table import pieces, walls
from wartable.table.measure import Point, centre_of, offset
from wartable.table.terrain import Kind, Terrain

RULE = "Defence Lines"
TAKE_COVER = "Take Cover"
TAKING_COVER = Status(
    "Taking Cover = Armour save modifier (+2); Cannot act", Lasts.BATTLE, shown=True, label="Taking Cover"
)
_LINE = (-4.0, 0.0), (4.0, 0.0)
SECTION = Terrain(
    Kind.BARRICADE,
    walls.footing(_LINE),
    "Defence Line",
    walls.sections(_LINE, pieces.BARRICADE_HEIGHT),
    rules="A barricade. The Defender's INFANTRY within 1\" behind it may take cover: +2 Save, and a turn lost.",
)
_APART = 14.0
_BEHIND_THE_FRONT = 1.5
_SPARED = 0.6
"""The share of an attack's harm that taking cover is guessed to spare."""
_A_LOST_TURN = 0.3
"""What a turn is taken to be worth to a unit, as a share of its points."""


def lay_defence_lines(battle: Battle40k) -> Procedure[None]:
    """A step: the Defender sets up sections one by one, facing the enemy. They are suggested along the zone's front."""
    player, stock = Side.DEFENDER.player(battle), STOCK.of(battle.setup)
    zone = own_zone(battle, player).outline
    facing, middle = outlook(battle, zone), centre_of(zone)
    ahead = shapely.LineString([middle, offset(middle, facing, battle.table.width + battle.table.depth)])
    front = offset(middle, facing, ahead.intersection(shapely.Polygon(zone)).length - _BEHIND_THE_FRONT)
    for laid, site in enumerate(abreast(front, facing, stock.defence_lines, _APART)):
        choices = [(Option("Set up a section"), True), (Option("Set up no more", Intent.PASS), False)]
        prompt = stock.marked(f"Sections of Defence Line left: {stock.defence_lines - laid}")
        if not (yield from choose(choices, player=player, rule=RULE, prompt=prompt)):
            return
        yield from _lay(battle, player, site, facing + 90)


def _lay(battle: Battle40k, player: int, near: Point, degrees: float) -> Procedure[None]:
    built = [
        battle.profiles[it].footprint.outline(battle.field.position(it)) for it in battle.field.standing().tolist()
    ]
    solids = [solid.outline for piece in battle.table.terrain for solid in piece.solids]
    taken = shapely.union_all(list(map(shapely.Polygon, (*built, *solids))))
    free = shapely.Polygon(whole_table(battle)) - taken

    def check(point: Point) -> list[Fault]:
        fits = free.covers(shapely.Polygon(pieces.stood_at(SECTION, point, degrees).outline))
        return [] if fits else [Fault(RULE, "it must be on the table, and clear of buildings and walls")]

    sites = [near, *(offset(near, turn, inches) for inches in (1, 2, 4, 8, 16) for turn in range(0, 360, 45))]
    if candidates := [site for site in sites if not check(site)]:
        decision = PlacePoint(
            player=player,
            rule=RULE,
            prompt="Place the middle of a Defence Line",
            check=check,
            candidates=candidates,
            covers=lambda point: pieces.stood_at(SECTION, point, degrees).outline,
        )
        add_terrain(battle, pieces.stood_at(SECTION, (yield from ask(decision)).point, degrees), rule=RULE)
    else:
        battle.tell(NotApplied("there is no room for another section", rule=RULE))


@dataclass(frozen=True)
class TakeCover(MissionRule):
    """In the enemy's turn, the Defender's INFANTRY behind a barricade may give up their next turn for +2 Save."""

    def before_attacks(self, battle: Battle40k, unit: Unit, target: Unit) -> Procedure[None]:
        """It is offered whenever they are about to be attacked."""
        may_duck = target.player == Side.DEFENDER.player(battle) and battle.has(target, Keyword.INFANTRY)
        if not may_duck or unit.player != battle.state.active or TAKING_COVER.on(target):
            return
        platform = unit if unit.inside is None else battle.unit_of(unit.inside)
        if not any(is_behind(battle, model, target, Kind.BARRICADE) for model in platform.models):
            return
        balance = _balance(battle, unit, target, battle.distance(platform, target))
        duck = Option("Take cover: +2 Save, and lose a turn", Intent.SUPPORT, target.id, forecast=lambda: balance)
        choices = [(Option("Stand", Intent.PASS, target.id), False), (duck, True)]
        prompt = f"{battle.name(unit)} attacks {battle.name(target)}, behind its Defence Line"
        if (yield from choose(choices, player=target.player, rule=TAKE_COVER, prompt=prompt, unit=target.id)):
            battle.give(target, replace(TAKING_COVER, until=(unit.player, Phase.MOVEMENT.value)), rule=RULE)


def _balance(battle: Battle40k, unit: Unit, target: Unit, inches: float) -> Forecast:
    analyst, worth = battle.analyst(), points_left(battle, target)
    if battle.state.phase == Phase.FIGHT:
        harm = analyst.assault(unit.id, target.id).inflicted
    else:
        harm = harm_at(analyst.firepower(unit.id, target.id, moved=0), inches)
    return Forecast(_SPARED * min(harm, worth), _A_LOST_TURN * max(0.0, worth - harm))
