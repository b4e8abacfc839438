"""Whole games, with the built-in engines."""

import pytest

from tests.engine.battles import play
from tests.rulesets.hh3.titans.engines import bears
from tests.web.staging import is_in, least
from wartable.bots.greedy.bot import GreedyBot
from wartable.bots.planner.bot import PlannerBot
from wartable.engine.interventions import Agreement, MoveByHand
from wartable.rulesets.armies import picked
from wartable.rulesets.registry import new_game, set_up
from wartable.table.measure import Position
from wartable.table.terrain import Table


@pytest.mark.parametrize("bot", [GreedyBot(1), PlannerBot(1)], ids=["greedy", "planner"])
@pytest.mark.parametrize(("engine", "facing"), [("Reaver Titan", 180), ("Ordinatus Sagittar", 60)])
def test_a_bot_turns_its_engine_to_bring_its_guns_to_bear(bot, engine, facing):
    armies = [picked("hh3", engine, {}), picked("hh3", "Warhound Titan", {})]
    game = new_game(set_up(armies, seed=1, mission="hh3-crucible-of-war", table=Table()))
    play(game, lambda game: is_in(game, "movement"), least)
    game.intervene(Agreement(MoveByHand(((0, Position(15, 24, 0, facing)), (1, Position(60, 24)))), 0))

    play(game, lambda game: not is_in(game, "movement"), lambda game: bot.decide(game.view(0), game.decision))

    battle = game.battle
    assert all(bears(battle, 0, each, battle.units[1]) for each in battle.profiles[0].weapons if each.mount != "Rear")
