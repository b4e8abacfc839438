"""The Primary Objectives that are won by holding ground: markers, quarters and the Defender's zone."""

from collections import Counter
from collections.abc import Iterable

from wartable.dice import D6
from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.events import GroundMarked, Noted
from wartable.engine.marks import Note
from wartable.engine.missions.maps import own_zone
from wartable.engine.missions.mission import Prize, stakes_in
from wartable.engine.missions.stakes import Contest, Stake
from wartable.engine.picture import Overlay
from wartable.engine.rolling import roll
from wartable.engine.state import Lasts, Unit
from wartable.engine.turns import score
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.missions.control import CONTROL_REACH, controlled_markers, is_scoring_unit
from wartable.rulesets.hh2.missions.mission import MissionRule
from wartable.rulesets.hh2.missions.preparation import advantaged
from wartable.rulesets.hh2.missions.sides import defender
from wartable.rulesets.hh2.mortalis.missions.markers import MARKER_RADIUS, stands_in
from wartable.rulesets.hh2.mortalis.points import gain_points
from wartable.rulesets.hh2.terms import FALLING_BACK
from wartable.table.measure import Outline, centre_of, rectangle
from wartable.table.templates import blast_outline
from wartable.table.terrain import Table

CRITICAL = Note("Critical Objective", Lasts.BATTLE)
CRITICAL_POINTS = 2
_CRITICAL_WORTH = 1.0
"""What those Reinforcement Points are taken to be worth, in Victory points."""


class HoldObjectives(MissionRule):
    """A point for each Objective controlled as a Game Turn ends, and Reinforcement Points for the Critical one."""

    name = "Sector Control"

    def before_game_turn(self, battle: HeresyBattle) -> Procedure[None]:
        """Roll for the Critical Objective."""
        number = yield from roll(battle, advantaged(battle), D6, "critical objective", rule=CRITICAL.name)
        battle.note(battle.state, CRITICAL, number - 1)
        battle.tell(Noted(f"Objective {number} is Critical for this Game Turn", rule=CRITICAL.name))
        battle.tell(GroundMarked(tuple(self.overlays(battle, None)), rule=CRITICAL.name))

    def after_game_turn(self, battle: HeresyBattle) -> Procedure[None]:
        """Both players score."""
        controlled = yield from controlled_markers(battle, *battle.state.order)
        for player in battle.state.order:
            held = {marker.id: unit for marker, unit in controlled.items() if battle.units[unit].player == player}
            score(battle, player, len(held), rule=self.name, markers=tuple(held), units=tuple(held.values()))
            if CRITICAL.of(battle.state) in held:
                gain_points(battle, player, CRITICAL_POINTS, rule=CRITICAL.name)

    def prizes(self, battle: HeresyBattle, player: int) -> list[Prize]:  # noqa: ARG002
        """Each marker, which a model must touch."""
        critical, markers = CRITICAL.of(battle.state), battle.state.markers
        return [Prize(1 + _CRITICAL_WORTH * (each.id == critical), each.point, MARKER_RADIUS) for each in markers]

    def stakes(self, battle: HeresyBattle, player: int) -> list[Stake]:  # noqa: ARG002
        """Each pays in every Game Turn."""
        return stakes_in(Prize(1, marker.point, MARKER_RADIUS) for marker in battle.state.markers)

    def overlays(self, battle: HeresyBattle, viewer: int | None) -> Iterable[Overlay]:  # noqa: ARG002
        """A ring round the Critical Objective."""
        critical = (marker for marker in battle.state.markers if marker.id == CRITICAL.of(battle.state))
        return [Overlay("objective", blast_outline(each.point, 2 * CONTROL_REACH), "Critical") for each in critical]


def quarters(table: Table) -> dict[str, Outline]:
    """The battlefield's quarters, by name."""
    x, y = table.width / 2, table.depth / 2
    return {
        f"{rank}-{file}": rectangle(left, bottom, left + x, bottom + y)
        for rank, bottom in (("south", 0.0), ("north", y))
        for file, left in (("west", 0.0), ("east", x))
    }


class HoldQuarters(MissionRule):
    """A point for each quarter in which a player has more Scoring units as a Game Turn ends."""

    name = "Sweep and Clear"

    def before_game_turn(self, battle: HeresyBattle) -> None:
        """Mark the quarters as the battle begins."""
        if battle.state.round == 1:
            battle.tell(GroundMarked(tuple(self.overlays(battle, None)), rule=self.name))

    def after_game_turn(self, battle: HeresyBattle) -> Procedure[None]:
        """A unit that is in several counts for the one that its player names."""
        ground, order = quarters(battle.table), battle.state.order
        scoring = [unit for player in order for unit in battle.units_of(player) if is_scoring_unit(battle, unit)]
        within = {unit.id: [name for name, area in ground.items() if stands_in(battle, unit, area)] for unit in scoring}
        counts: Counter[tuple[int, str]] = Counter()
        for unit in sorted(scoring, key=lambda unit: len(within[unit.id]) > 1):
            counts[unit.player, (yield from self._claim(battle, unit, within[unit.id], counts))] += 1
        for player in order:
            if held := [name for name in ground if _lead(battle, counts, player, name) > 0]:
                text = f"controls the {', '.join(held)} quarter{'s' * (len(held) > 1)}"
                battle.tell(Noted(text, player=player, rule=self.name, opens=True))
                score(battle, player, len(held), rule=self.name)

    def prizes(self, battle: HeresyBattle, player: int) -> list[Prize]:  # noqa: ARG002
        """Each quarter."""
        return [area_prize(1, area)._replace(contest=Contest.AS_MANY) for area in quarters(battle.table).values()]

    def stakes(self, battle: HeresyBattle, player: int) -> list[Stake]:
        """Each pays in every Game Turn."""
        return stakes_in(self.prizes(battle, player))

    def overlays(self, battle: HeresyBattle, viewer: int | None) -> Iterable[Overlay]:  # noqa: ARG002
        """The quarters."""
        return [Overlay("quarter", area) for area in quarters(battle.table).values()]

    def _claim(
        self, battle: HeresyBattle, unit: Unit, names: list[str], counts: Counter[tuple[int, str]]
    ) -> Procedure[str]:
        """The suggestion is a quarter that the unit wins, or else one that it denies."""
        ranked = sorted(names, key=lambda name: {0: 0, -1: 1}.get(_lead(battle, counts, unit.player, name), 2))
        choices = [(Option(f"The {name} quarter"), name) for name in ranked]
        prompt = f"Which quarter does {battle.name(unit)} count for?"
        name = yield from choose(choices, player=unit.player, rule=self.name, prompt=prompt, unit=unit.id, routine=True)
        if len(names) > 1:
            battle.tell(Noted(f"counts for the {name} quarter", unit.id, rule=self.name, opens=True))
        return name


def holding_the_zone(battle: HeresyBattle, player: int) -> list[Unit]:
    """A player's units in the Defender's zone. One that is Falling Back as the battle ends counts as destroyed."""
    zone = own_zone(battle, defender(battle)).outline
    return [unit for unit in battle.units_of(player) if stands_in(battle, unit, zone) and not FALLING_BACK.on(unit)]


class DefendersZone(MissionRule):
    """Shows, and tells bots, what the Defender's zone is worth at the end of the battle."""

    worth = 6
    contest = Contest.ANY

    def prizes(self, battle: HeresyBattle, player: int) -> list[Prize]:  # noqa: ARG002
        """The zone, for any unit."""
        if not (zone := battle.zone_of(defender(battle))):
            return []
        return [area_prize(self.worth, zone.outline)._replace(contest=self.contest, at_the_end=True, by_any=True)]

    def stakes(self, battle: HeresyBattle, player: int) -> list[Stake]:
        """It pays once."""
        return stakes_in(self.prizes(battle, player))

    def counters(self, battle: HeresyBattle, player: int) -> Iterable[tuple[str, str]]:
        """How many units a player has there."""
        if battle.zone_of(player):
            yield "In the Defender's zone", str(len(holding_the_zone(battle, player)))


class OutnumberInTheZone(DefendersZone):
    """Two points for having more units in the Defender's zone at the end."""

    name = "The Defender's Zone"
    worth = 2
    contest = Contest.AS_MANY

    def after_battle(self, battle: HeresyBattle) -> None:
        """Count both sides' units."""
        there = {player: holding_the_zone(battle, player) for player in battle.state.order}
        for player, units in there.items():
            if len(units) > len(there[battle.opponents(player)[0]]):
                score(battle, player, self.worth, rule=self.name, units=tuple(unit.id for unit in units))


def _lead(battle: HeresyBattle, counts: Counter[tuple[int, str]], player: int, quarter: str) -> int:
    return counts[player, quarter] - counts[battle.opponents(player)[0], quarter]


def area_prize(points: float, area: Outline) -> Prize:
    """Its reach is that of the largest circle about its middle that a rectangle would hold."""
    xs, ys = zip(*area, strict=True)
    return Prize(points, centre_of(area), min(max(xs) - min(xs), max(ys) - min(ys)) / 2, area=area)
