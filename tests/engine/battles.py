"""Small armies that meet at once, and ways to play them."""

from pathlib import Path

from msgspec.structs import replace

from tests.rulesets.hh2.troops import BOLT_PISTOL, BOLTER, army, blade, gun, squad
from wartable.bots.random_bot import RandomBot
from wartable.engine.answers import Picked
from wartable.engine.decisions import Intent, MoveModels, Pick
from wartable.engine.events import Reacted
from wartable.rulesets.armies import load_army
from wartable.rulesets.registry import new_game, ruleset_of_mission, set_up
from wartable.table.bulkheads import door, wall
from wartable.table.measure import rectangle
from wartable.table.terrain import Floor, Kind, Solid, Table, Terrain

ROCK, RUIN = rectangle(5, 5, 7, 7), rectangle(28, 24, 34, 30)
WALL = rectangle(28, 29.6, 34, 30)
TABLE = Table(
    40,
    36,
    (
        Terrain(Kind.IMPASSABLE, ROCK, solids=(Solid(ROCK, 3),)),
        Terrain(Kind.RUINS, RUIN, solids=(Solid(WALL, 3),), floors=(Floor(RUIN, 3),)),
    ),
)
BOARD = Table(40, 36, (wall((4, 18), (12, 18)), door((12, 18), (16, 18)), wall((16, 18), (18, 18))), ceiling=True)
TOWN = Table(40, 36, tuple(Terrain(Kind.RUINS, rectangle(x, y, x + 4, y + 4)) for x in (6, 18, 30) for y in (8, 24)))


def _legion(name):
    return army(
        [
            squad(1, BOLT_PISTOL, blade(ap=3), kind="Infantry (Character)", rules=["Warlord"], role="HQ", W=3, A=3),
            squad(4, BOLTER, kind="Infantry (Line)"),
            squad(3, BOLT_PISTOL, gun("Assault 1, Blast, Pinning"), blade(), kind="Infantry (Line)", M=9, Sv="5+"),
        ],
        name,
    )


def _patrol(name):
    return replace(load_army(Path(__file__).parent.parent / "rulesets" / "wh40k8" / "patrol.toml"), name=name)


def _maniple(name):
    return replace(load_army(Path(__file__).parent.parent / "rulesets" / "hh3" / "skirmish.toml"), name=name)


ARMIES = {"hh2": _legion, "hh3": _maniple, "wh40k8": _patrol}
"""For each ruleset, a small army from its name."""


def small_setup(mission="crucible-of-war", seed=1):
    ruleset = ruleset_of_mission(mission)
    armies = [ARMIES[ruleset.id](f"Army {player}") for player in range(ruleset.missions[mission].players)]
    table = next(table for table in (TABLE, BOARD, TOWN) if not ruleset.missions[mission].venue.objection(table))
    return set_up(armies, seed=seed, mission=mission, table=table)


def small_game(mission="crucible-of-war", seed=1):
    return new_game(small_setup(mission, seed))


def eager_answer(game):
    """The random bot's answer, but that units head for the middle and seldom pass, so that they come to blows."""
    decision, seed = game.decision, game.battle.setup.seed
    view = game.view(decision.player)
    if isinstance(decision, MoveModels) and view.decisions % 4:
        return decision.toward((view.table.width / 2, view.table.depth / 2))
    answer = RandomBot(seed).decide(view, decision)
    if isinstance(decision, Pick) and decision.least == decision.most == 1 and view.decisions % 8:
        bold = [
            index for index, option in enumerate(decision.options) if option.intent not in (Intent.PASS, Intent.RUN)
        ]
        return answer if answer.options[0] in bold or not bold else Picked((bold[0],))
    return answer


def play(game, until=lambda _: False, answer=eager_answer):
    """Play on to the end, or to the first Decision at which something holds of the game."""
    while game.decision and not until(game):
        game.answer(answer(game))
    return game


def is_inside_a_reaction(game):
    """Whether a player who has reacted in this activation is being asked how."""
    since = game.events[game.record().checkpoint.events :]
    return any(isinstance(event, Reacted) for event in since) and game.decision.player != game.battle.state.active
