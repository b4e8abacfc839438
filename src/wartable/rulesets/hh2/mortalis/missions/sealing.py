"""That Which Waits Below: the Attacker's Access Points, and Sealing them."""

from collections.abc import Iterable
from functools import partial

from wartable.engine.added_terrain import as_laid
from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.missions.mission import Prize, stakes_in
from wartable.engine.missions.stakes import Stake
from wartable.engine.missions.tokens import place_token, remove_token
from wartable.engine.state import Token, Unit
from wartable.engine.turns import score
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.leadership import chance_of_a_plain_test, plain_leadership_test
from wartable.rulesets.hh2.missions.mission import MissionRule
from wartable.rulesets.hh2.missions.sides import Side, defender, side_of
from wartable.rulesets.hh2.mortalis.missions.access import ACCESS_POINT, RULE, TOKEN, marked_points, open_place
from wartable.rulesets.hh2.mortalis.missions.deployment import ground_by
from wartable.rulesets.hh2.mortalis.missions.house_rules import BOARD, LOST_PAGES
from wartable.rulesets.hh2.mortalis.missions.maps import choose_edges, draw_zones, drawn, extent, seen_from
from wartable.rulesets.hh2.mortalis.missions.tasks import TRIED, attempt, within_grasp
from wartable.rulesets.hh2.routines import Action
from wartable.rulesets.hh2.wargear_terms import GearQuantity

SEALING = "Sealing"
POINTS = 2
_DENIED_INCOME = 1.0
"""What the Attacker's loss of income is taken to be worth, in Victory points."""


def open_the_tunnels(battle: HeresyBattle) -> Procedure[None]:
    """The edges are chosen, and the Access Points marked. The ground by the first stands for the Attacker's zone."""
    edge, table, pages = (yield from choose_edges(battle)), as_laid(battle), LOST_PAGES.of(battle.setup)
    (length, depth), plan = extent(table, edge), pages.maps.that_which_waits_below
    spots = ((along * length / BOARD, out * depth / BOARD) for along, out in pages.sealing.access_points)
    points = [open_place(table, seen_from(table, edge, *spot)) for spot in spots]
    zones = ground_by(battle, points[0]), drawn(table, edge.opposite, plan.defender)
    draw_zones(battle, plan.marked(battle.mission.name), edge, *zones)
    for number, point in enumerate(points, start=1):
        place_token(battle, f"{ACCESS_POINT} {number}", Token(point, TOKEN), rule=pages.sealing.marked(RULE))


class SealAccessPoints(MissionRule):
    """The Defender's units may Seal an Access Point for good, and each is worth two points at the end."""

    name = "Sealed Access Points"

    def instead_of_shooting(self, battle: HeresyBattle, unit: Unit) -> list[Action]:
        """One try at each that is in reach."""
        if side_of(battle, unit.player) is not Side.DEFENDER:
            return []
        terms = LOST_PAGES.of(battle.setup).sealing
        names = within_grasp(battle, unit, {name: at.point for name, at in marked_points(battle).items()}, terms.reach)
        chance = chance_of_a_plain_test(battle, unit) if names and not _has_a_battlesmith(battle, unit) else 1.0
        return [
            (attempt(unit, terms.marked(f"Seal {name}"), chance, POINTS), partial(_seal, battle, unit, name))
            for name in names
        ]

    def after_battle(self, battle: HeresyBattle) -> None:
        """The Defender scores."""
        score(battle, defender(battle), POINTS * _sealed(battle), rule=self.name)

    def prizes(self, battle: HeresyBattle, player: int) -> list[Prize]:
        """Each that is open: for one side to Seal, and for the other to guard."""
        reach = LOST_PAGES.of(battle.setup).sealing.reach
        prize = Prize(POINTS + _DENIED_INCOME, reach=reach, by_any=True, is_guarded=player != defender(battle))
        return [prize._replace(point=at.point) for at in marked_points(battle).values()]

    def stakes(self, battle: HeresyBattle, player: int) -> list[Stake]:
        """Each pays the Defender once."""
        return stakes_in(self.prizes(battle, player), pays_once=True) if player == defender(battle) else []

    def counters(self, battle: HeresyBattle, player: int) -> Iterable[tuple[str, str]]:
        """How many the Defender has Sealed."""
        if player == defender(battle) and battle.state.round:
            yield LOST_PAGES.of(battle.setup).sealing.marked("Sealed"), str(_sealed(battle))


def _seal(battle: HeresyBattle, unit: Unit, name: str) -> Procedure[None]:
    rule = LOST_PAGES.of(battle.setup).sealing.marked(SEALING)
    battle.note(battle.state, TRIED.about(name))
    battle.tell(Noted(f"works at {name}", unit.id, rule=rule, opens=True))
    if _has_a_battlesmith(battle, unit) or (yield from plain_leadership_test(battle, unit, why=SEALING)):
        remove_token(battle, name, "Sealed", rule=rule)


def _has_a_battlesmith(battle: HeresyBattle, unit: Unit) -> bool:
    return any(battle.value(model, GearQuantity.BATTLESMITH, 0) for model in battle.kinds(unit))


def _sealed(battle: HeresyBattle) -> int:
    return len(LOST_PAGES.of(battle.setup).sealing.access_points) - len(marked_points(battle))
