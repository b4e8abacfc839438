"""Honest battles to tamper with."""

from functools import cache, partial

from tests.engine.battles import play, small_game
from tests.rulesets import forgery
from wartable.rulesets.hh2.ruleset import HorusHeresy2

SEEDS = range(12)
IN_THE_OPEN = [name for name, mission in HorusHeresy2.missions.items() if not mission.setting]


@cache
def honest(mission, seed):
    return play(small_game(mission, seed)).record()


def battles_on_foot():
    return (honest(mission, seed) for seed in SEEDS for mission in IN_THE_OPEN)


tamper = partial(forgery.tamper, among=battles_on_foot)
