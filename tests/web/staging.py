"""Battles that have reached player 0's first Movement phase, with every model where a test wants it."""

from itertools import filterfalse

from msgspec.structs import replace

from tests.engine.battles import TABLE, play, small_setup
from tests.rulesets.hh2.troops import army, tactical_squad
from wartable.engine.answers import Picked
from wartable.engine.decisions import Intent
from wartable.engine.interventions import Agreement, MoveByHand
from wartable.rulesets.registry import new_game, set_up
from wartable.store.saved import Arrangements, Participant, Wishes
from wartable.table.measure import Position
from wartable.web.sitting.sitting import Sitting

FILE_WIDTH = 1.5
FRIENDS = ("Ann", "Ben")
AGAINST_THE_BOT = ("Ann", "greedy")


def staged(ours=None, theirs=None, players=FRIENDS, names=("First", "Second"), mission="crucible-of-war", table=TABLE):
    """Each side is its units, with the point from which each is lined up northwards. They are 14" apart by default."""
    sides = ours or [(tactical_squad(3), (12, 15))], theirs or [(tactical_squad(3), (27, 15))]
    armies = [army([unit for unit, _ in side], name) for side, name in zip(sides, names, strict=True)]
    people = tuple(number for number, name in enumerate(players) if name != "greedy")
    setup = set_up(armies, seed=1, mission=mission, table=table, played_by=players)
    game = play(new_game(replace(setup, own_dice=people)), is_about_to_move, deploying)
    entries = zip(filterfalse(game.battle.is_neutral, game.battle.units), [*sides[0], *sides[1]], strict=True)
    places = [each for unit, (_, point) in entries for each in _line(unit, *point)]
    game.intervene(Agreement(MoveByHand(tuple(places)), 0, "to set the scene"))
    return game


def maelstrom(places, mission="cleanse-and-capture", players=AGAINST_THE_BOT):
    """Two 8th edition patrols, as player 0 is first offered New Orders. Some units then line up from points."""
    setup = replace(small_setup(mission), played_by=players, own_dice=(0,))
    game = play(new_game(setup), lambda game: (game.decision.player, game.decision.rule) == (0, "New Orders"), least)
    lines = (_line(game.battle.units[unit], *point) for unit, point in places.items())
    if placed := tuple(each for line in lines for each in line):
        game.intervene(Agreement(MoveByHand(placed), 0, "to set the scene"))
    return game


def _line(unit, x, y):
    return [(model, Position(x, y + FILE_WIDTH * file)) for file, model in enumerate(unit.models)]


def is_in(game, phase):
    return (game.battle.state.active, game.battle.state.phase) == (0, phase)


def is_about_to_move(game):
    return is_in(game, "movement") and game.decision.rule != "System Override"


def deploying(game):
    """Buy every unit that has to be bought, and otherwise do the least."""
    options = getattr(game.decision, "options", ())
    return next((Picked((at,)) for at, each in enumerate(options) if each.intent is Intent.DEPLOY), None) or least(game)


def on_to(game, phase):
    """Player 0 passes until a phase begins."""
    return play(game, lambda game: is_in(game, phase), least)


def sitting_of(game):
    players = tuple(Participant(name, bot=name == "greedy") for name in game.battle.setup.played_by)
    return Sitting(game, Arrangements(players, (Wishes(),) * len(players)))


def option(decision, words):
    """The index of the first option whose label has some words."""
    return next(index for index, each in enumerate(decision.options) if words in each.label)


def least(game):
    passes = [index for index, each in enumerate(getattr(game.decision, "options", ())) if each.intent is Intent.PASS]
    return Picked((passes[0],)) if passes else game.decision.suggest()
