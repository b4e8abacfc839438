"""A toy ruleset for four players in two teams. Each hides a pea under one of six shells, and guesses at another's."""

from wartable.armies.army import Army
from wartable.dice import D6
from wartable.engine import turns
from wartable.engine.agenda import activation
from wartable.engine.battle import Battle
from wartable.engine.decisions import Option, choose
from wartable.engine.events import Mustered, Noted
from wartable.engine.game import Game
from wartable.engine.missions.mission import Mission
from wartable.engine.rolling import roll
from wartable.engine.setup import Setup
from wartable.engine.state import Secret
from wartable.table.terrain import Table

TEAMS = (0, 1, 0, 1)
SHELLS = tuple(range(6))
HIDE, GUESS, LIFT = "Hiding", "Guessing", "Lifting"


class ShellBattle(Battle):
    def analyst(self):
        raise NotImplementedError

    def holder(self, _):
        return None

    def is_engaged(self, _):
        return False


def pea(player):
    return f"pea {player}"


def _pick_a_shell(player, rule):
    return choose([(Option(f"Shell {shell}"), shell) for shell in SHELLS], player=player, rule=rule, prompt=rule)


@activation("shell game: hide")
def hide(battle):
    """All four choose in one activation, so the earlier answers are part of its history."""
    for player in battle.state.order:
        shell = yield from _pick_a_shell(player, HIDE)
        team = tuple(other for other in battle.state.order if not battle.are_enemies(player, other))
        battle.state.secrets[pea(player)] = Secret(shell, SHELLS, team)
        battle.tell(Noted(f"hides the pea under shell {shell}", player=player, rule=HIDE, seen_by=team))


@activation("shell game: guess")
def guess(battle, player):
    """A right guess scores D6. The pea is then shown, and the guesser is asked to put the shell down."""
    shell = yield from _pick_a_shell(player, GUESS)
    found = battle.state.secrets.pop(pea((player + 1) % 4)).value
    battle.tell(Noted(f"finds the pea under shell {found}", player=player, rule=LIFT))
    points = yield from roll(battle, player, D6, "prize", rule=GUESS)
    turns.score(battle, player, points * (shell == found), rule=GUESS)
    yield from _pick_a_shell(player, LIFT)


@activation("shell game: end")
def end(battle):
    scores = turns.team_scores(battle)
    winners = tuple(player for player, points in enumerate(scores) if points == max(scores))
    turns.end_battle(battle, winners if len(winners) == 2 else (), "over", rule=GUESS)


class ShellGame:
    id = "shell game"
    mission = Mission("shells", "Shells", 1, (), (), players=4)

    def open(self, setup):
        battle = ShellBattle(setup, self.mission, (), ())
        battle.tell(Mustered(self.mission.name, (), ()))
        battle.schedule(hide(), *map(guess, range(4)), end())
        return battle


def shell_game(seed=1):
    armies = tuple(Army(ShellGame.id, f"Player {player}", ()) for player in range(4))
    return Game(ShellGame().open(Setup(ShellGame.id, "shells", seed, armies, Table(), teams=TEAMS)))
