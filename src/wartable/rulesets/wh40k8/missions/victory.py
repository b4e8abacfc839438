"""Victory conditions. One of them is the last of a mission's scoring parts, and ends the battle."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from wartable.engine.missions.mission import Prize, Scoring, stakes_in
from wartable.engine.missions.stakes import Contest, Outlasting, Stake
from wartable.engine.setting_down import table_centre
from wartable.engine.turns import end_battle, team_scores
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.control import distances
from wartable.rulesets.wh40k8.missions.presence import army, foes, models_of
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.table.measure import TOLERANCE, Point, rectangle

VICTORY, MAJOR, MINOR, DRAW = "victory", "major victory", "minor victory", "draw"
A_WIN = 10.0
"""The victory points that bots take a battle to be worth, where it is not won on points."""
_ON_THE_SPOT = 0.5
_REFUGE = 8.0


def award(battle: Battle40k, merits: Sequence[float], verdict: str, *, rule: str) -> None:
    """End the battle in favour of the player with the greatest merit. If an enemy has as much, it is a draw."""
    best = _foremost(battle, merits)
    end_battle(battle, best, verdict if best else DRAW, rule=rule)


def nearness(battle: Battle40k, point: Point) -> list[float]:
    """For each player, a merit that is greater the nearer their nearest model is to a point."""
    armies = (models_of(battle.units_of(player)) for player in range(len(battle.state.players)))
    return [-float(distances(battle, point, models).min()) if models else -math.inf for models in armies]


def _foremost(battle: Battle40k, merits: Sequence[float]) -> tuple[int, ...]:
    best = tuple(player for player, merit in enumerate(merits) if merit >= max(merits) - TOLERANCE)
    return () if any(battle.are_enemies(best[0], other) for other in best) else best


@dataclass(frozen=True)
class MostPoints(Scoring[Battle40k]):
    """The player with the most victory points wins."""

    verdict: str = VICTORY
    ties_go_to: Side | None = None
    """Who wins a minor victory in place of a draw."""

    def after_battle(self, battle: Battle40k) -> None:
        """End the battle."""
        scores = team_scores(battle)
        if self.ties_go_to and not _foremost(battle, scores):
            end_battle(battle, (self.ties_go_to.player(battle),), MINOR, rule=self.ties_go_to.value)
        else:
            award(battle, scores, self.verdict, rule="Victory Conditions")


@dataclass(frozen=True)
class MostModels(Scoring[Battle40k]):
    """The player with the most models left wins."""

    verdict: str = MINOR

    def after_battle(self, battle: Battle40k) -> None:
        """End the battle."""
        counts = [len(models_of(army(battle, player))) for player in range(len(battle.state.players))]
        award(battle, counts, self.verdict, rule="Most Models")

    def prizes(self, battle: Battle40k, player: int) -> list[Prize]:
        """Each enemy unit, by its number of models."""
        return [Prize(A_WIN * len(unit.models) / len(battle.models), unit=unit.id) for unit in foes(battle, player)]

    def stakes(self, battle: Battle40k, player: int) -> list[Stake]:
        """Each pays for itself."""
        return stakes_in(self.prizes(battle, player))


@dataclass(frozen=True)
class NearestTheCentre(Scoring[Battle40k]):
    """The player with the model nearest the centre of the table wins."""

    verdict: str = MAJOR

    def after_battle(self, battle: Battle40k) -> None:
        """End the battle."""
        award(battle, nearness(battle, table_centre(battle)), self.verdict, rule="Nearest the Centre")

    def prizes(self, battle: Battle40k, player: int) -> list[Prize]:  # noqa: ARG002
        """The very centre."""
        return [Prize(A_WIN / 2, table_centre(battle), _ON_THE_SPOT, at_the_end=True)]

    def stakes(self, battle: Battle40k, player: int) -> list[Stake]:
        """It pays as the battle ends."""
        return stakes_in(self.prizes(battle, player))


@dataclass(frozen=True)
class Survival(Scoring[Battle40k]):
    """One player wins with any model left on the table, and loses with none."""

    who: Side
    verdict: str = "heroic victory"

    def after_battle(self, battle: Battle40k) -> None:
        """End the battle."""
        survives = bool(battle.units_of(self.who.player(battle)))
        winner = (self.who if survives else self.who.opposite).player(battle)
        end_battle(battle, (winner,), self.verdict if survives else MAJOR, rule="Survival")

    def prizes(self, battle: Battle40k, player: int) -> list[Prize]:
        """The hunter must destroy every unit. The hunted has a refuge in each corner that is far from the enemy."""
        if self.who.taken_by(battle) != player:
            hunted = foes(battle, player)
            return [Prize(A_WIN / len(hunted), unit=unit.id) for unit in hunted]
        if not (hunters := models_of(battle.enemies_of(player))):
            return []
        corners = rectangle(0.0, 0.0, battle.table.width, battle.table.depth)
        safest = sorted(corners, key=lambda corner: -distances(battle, corner, hunters).min())[:2]
        return [Prize(A_WIN / 2, corner, _REFUGE, contest=Contest.NONE) for corner in safest]

    def stakes(self, battle: Battle40k, player: int) -> list[Stake]:
        """All hangs on the last unit, and each before it brings that nearer."""
        if self.who.taken_by(battle) == player:
            return [Outlasting(lambda own, _: A_WIN * (own > 0))]
        return stakes_in(self.prizes(battle, player))
