"""Armies ranked by Power Level: the lowest have first say in the order of play, and win ties."""

from dataclasses import dataclass

from wartable.engine.concession import CONCEDED
from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.marks import Note
from wartable.engine.missions.mission import Scoring
from wartable.engine.rolling import roll_off
from wartable.engine.state import Lasts
from wartable.engine.turns import end_battle
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.mission_rule import MissionRule
from wartable.rulesets.wh40k8.missions.multiplayer.turn_order import ORDINALS, SETTLED, give_the_turn
from wartable.rulesets.wh40k8.missions.sides import power_levels
from wartable.rulesets.wh40k8.missions.victory import MAJOR, MINOR

RULE = "Power Level and Ranking"
RANK = Note("Rank", Lasts.BATTLE)
"""On a player. The highest is 1."""


def rank_the_armies(battle: Battle40k) -> Procedure[None]:
    """From the highest Power Level to the lowest, as they have been set up. Equals roll off."""
    levels = dict(enumerate(power_levels(battle, lambda sheet: sheet.power_rating)))
    for place in range(len(levels)):
        player, *equals = (each for each, level in levels.items() if level == max(levels.values()))
        if equals:
            player = yield from roll_off(battle, "the higher rank", among=[player, *equals])
        battle.note(battle.state.players[player], RANK, place + 1)
        battle.tell(
            Noted(f"is ranked {ORDINALS[place]}, at Power Level {levels.pop(player)}", player=player, rule=RULE)
        )


class Ranks(MissionRule):
    """Each army's rank is shown beside the table."""

    def counters(self, battle: Battle40k, player: int) -> list[tuple[str, str]]:
        """Once it is known."""
        rank = RANK.of(battle.state.players[player])
        return [(RANK.name, f"{rank} of {len(battle.state.players)}")] if rank else []


def lowest_first(battle: Battle40k) -> list[int]:
    """The players, from the lowest rank up."""
    return sorted(battle.state.order, key=lambda player: -(RANK.of(battle.state.players[player]) or 0))


def choose_turns_by_rank(battle: Battle40k) -> Procedure[None]:
    """For the first round, the lowest rank says who has the first turn, the next who has the second, and so on."""
    for place, chooser in enumerate(lowest_first(battle)):
        waiting = sorted(battle.state.order[place:], key=lambda each: each != chooser)
        yield from give_the_turn(battle, chooser, place, waiting)
    battle.note(battle.state, SETTLED, 1)


@dataclass(frozen=True)
class MostPointsOrLowestRank(Scoring[Battle40k]):
    """The most victory points win a major victory. Among equals, the lowest rank wins a minor one."""

    def after_battle(self, battle: Battle40k) -> None:
        """End the battle. A player who has conceded cannot win it."""
        players = battle.state.players
        scores = {each: players[each].vp for each in lowest_first(battle) if not CONCEDED.on(players[each])}
        winner, *equals = (each for each, score in scores.items() if score == max(scores.values()))
        end_battle(battle, (winner,), MINOR if equals else MAJOR, rule=RULE if equals else "Victory Conditions")
