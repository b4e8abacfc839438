"""Mission files, and small battles on them."""

import re
from pathlib import Path

from msgspec.structs import replace

import wartable
from wartable.engine.events import Scored
from wartable.rulesets.own_missions import mission_in

SAMPLES = Path(__file__).parent
MANUAL = (SAMPLES.parents[2] / "docs" / "own-missions.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]
STARTERS = {"hh2": "imperial-fists-1000", "hh3": "legion-battle-company", "wh40k8": "space-marines-1000"}


def written(text):
    return mission_in(text.encode(), "mine.toml")


def sample(name):
    return wartable.read_mission(SAMPLES / f"{name}.toml")


def squad(ruleset):
    """An army of one squad of Troops."""
    army = wartable.load_army(STARTERS[ruleset])
    return replace(army, units=(next(unit for unit in army.units if unit.role == "Troops"),))


def begun(mission, ruleset, seed=1):
    return wartable.new_game(wartable.set_up([squad(ruleset)] * 2, seed=seed, mission=mission))


def fought(mission, ruleset, seed=1):
    game = begun(mission, ruleset, seed)
    wartable.play_out(game, [wartable.GreedyBot(seed), wartable.GreedyBot(seed + 1)])
    return game


def scores(game):
    return [(event.player, event.points, event.markers) for event in game.events if isinstance(event, Scored)]
