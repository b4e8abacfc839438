"""Honest battles to tamper with."""

from functools import cache, partial
from pathlib import Path

from tests.engine.battles import TABLE, play
from tests.rulesets import forgery
from wartable.rulesets.armies import army_in
from wartable.rulesets.registry import new_game, set_up

HERE = Path(__file__).parent
MISSIONS = "war-of-gods", "hh3-take-and-hold", "giant-killer", "hh3-heart-of-battle", "hh3-crucible-of-war"
SEEDS = forgery.seeds(30, first=(0, 1, 3, 5, 16))


@cache
def honest(seed):
    text = (HERE.parent / "skirmish.toml").read_bytes() + (HERE / "reinforcements.toml").read_bytes()
    armies = [army_in(text, "skirmish.toml")] * 2
    return play(new_game(set_up(armies, seed=seed, mission=MISSIONS[seed % len(MISSIONS)], table=TABLE))).record()


def is_titan(told, unit):
    return told.muster.units[unit].name == "Engine"


def of_a_titan(event, told):
    return is_titan(told, event.unit)


def of_troops(event, told):
    return told.muster.units[event.unit].name.endswith("Squad") and len(told.living[event.unit]) > 2


tamper = partial(forgery.tamper, among=lambda: map(honest, SEEDS), span=25)
