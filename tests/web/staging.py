"""Battles that have reached player 0's first Movement phase, with every model where a test wants it."""

from msgspec.structs import replace

from tests.engine.battles import TABLE, play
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


def staged(ours=None, theirs=None, players=FRIENDS, names=("First", "Second")):
    """Each side is its units, with the point from which each is lined up northwards. They are 14" apart by default."""
    sides = ours or [(tactical_squad(3), (12, 15))], theirs or [(tactical_squad(3), (27, 15))]
    armies = [army([unit for unit, _ in side], name) for side, name in zip(sides, names, strict=True)]
    people = tuple(number for number, name in enumerate(players) if name != "greedy")
    setup = set_up(armies, seed=1, mission="crucible-of-war", table=TABLE, played_by=players)
    game = play(new_game(replace(setup, own_dice=people)), lambda game: is_in(game, "movement"), _least)
    places = [
        (model, Position(x, y + FILE_WIDTH * file))
        for unit, (_, (x, y)) in zip(game.battle.units, [*sides[0], *sides[1]], strict=True)
        for file, model in enumerate(unit.models)
    ]
    game.intervene(Agreement(MoveByHand(tuple(places)), 0, "to set the scene"))
    return game


def is_in(game, phase):
    return (game.battle.state.active, game.battle.state.phase) == (0, phase)


def on_to(game, phase):
    """Player 0 passes until a phase begins."""
    return play(game, lambda game: is_in(game, phase), _least)


def sitting_of(game):
    players = tuple(Participant(name, bot=name == "greedy") for name in game.battle.setup.played_by)
    return Sitting(game, Arrangements(players, (Wishes(),) * len(players)))


def option(decision, words):
    """The index of the first option whose label has some words."""
    return next(index for index, each in enumerate(decision.options) if words in each.label)


def _least(game):
    passes = [index for index, each in enumerate(getattr(game.decision, "options", ())) if each.intent is Intent.PASS]
    return Picked((passes[0],)) if passes else game.decision.suggest()
