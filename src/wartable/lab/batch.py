"""Many battles between the same armies."""

from collections.abc import Generator
from threading import Event

from msgspec import Struct
from msgspec.structs import replace

from wartable.armies.army import Army
from wartable.bots.registry import bots_for
from wartable.dice import derive_seed
from wartable.engine.game import Game
from wartable.engine.setup import OWN_MISSION, OwnMission, Setup
from wartable.lab.bookkeeping import ledger_of
from wartable.lab.results import Result
from wartable.lab.workers import Fixture, StoppedError, local_workers
from wartable.rulesets.registry import new_game, ruleset_named, set_up
from wartable.table.terrain import Table

_SEED_DIGITS = 10**9
DECISIONS_A_MODEL = 500
"""A battle that asks more is taken never to end. An ordinary one asks a few dozen at most."""


class EndlessBattleError(Exception):
    """A battle goes on asking questions."""


class Batch(Struct, frozen=True, omit_defaults=True):
    """Battles between the same armies, numbered from 0. Battle i depends on nothing but the batch and i.

    The armies change seats after every battle, and the mission changes once each has had every seat.
    """

    armies: tuple[Army, ...]
    bots: tuple[str, ...]
    """One for each army. Playing runs a player's own, so check those of a batch that was read from a file."""
    seed: int
    mission: str | OwnMission | None = None
    table: Table | None = None
    fixed_sides: bool = False
    ceiling: bool | None = None
    battlezone: str | None = None

    @property
    def cycle(self) -> int:
        """After how many battles each army has played each mission from each seat."""
        return len(self.armies) * len(self._missions())

    def setup(self, number: int) -> Setup:
        """The set-up of one of its battles."""
        drawn = self._drawn(number)
        armies, bots = [self.armies[army] for army in drawn.seats], [self.bots[army] for army in drawn.seats]
        return set_up(
            armies,
            seed=drawn.seed,
            mission=self.mission or drawn.mission,
            table=self.table,
            played_by=bots,
            ceiling=self.ceiling,
            battlezone=self.battlezone,
        )

    def unapplied(self) -> tuple[str, ...]:
        """The rules that have no effect, or not all of theirs, in any of its missions. Refuses an unplayable batch."""
        setup = self.setup(0)
        battles = (ruleset_named(setup.ruleset).open(replace(setup, mission=each)) for each in self._missions())
        return tuple(dict.fromkeys(rule for battle in battles for rule in battle.unapplied))

    def play(self, number: int, stop: Event | None = None) -> Result:
        """Play one of its battles. One that breaks is reported, and does not stop the rest."""
        return self.fight(number, stop)[0]

    def fight(self, number: int, stop: Event | None = None) -> tuple[Result, Game | None]:
        """The same, with the game as far as it came. Raises `StoppedError` if it is stopped first."""
        game = None
        try:
            game = new_game(self.setup(number))
            _play_out(game, stop or Event())
            return self._result(number, game), game
        except StoppedError:
            raise
        except (Exception, SystemExit) as error:
            return self.failed(number, f"{type(error).__name__}: {error}"), game

    def failed(self, number: int, why: str) -> Result:
        """The result of a battle that could not be played to its end."""
        return replace(self._drawn(number), failure=why.encode(errors="replace").decode())

    def play_all(self, games: int, jobs: int, stop: Event | None = None) -> Generator[Result, None, None]:
        """The results of its first so many battles, in order. They end early when any thread sets `stop`."""
        fixtures = (Fixture(0, number) for number in range(games))
        return local_workers(min(games, jobs)).play([self], fixtures, stop or Event())

    def _missions(self) -> list[str]:
        if self.mission is not None:
            return [OWN_MISSION if isinstance(self.mission, OwnMission) else self.mission]
        missions = ruleset_named(self.armies[0].ruleset).missions
        return [name for name, mission in missions.items() if mission.is_usual_for(self.armies)] or list(missions)

    def _drawn(self, number: int) -> Result:
        """All that is known of a battle before it is fought."""
        players, missions = len(self.armies), self._missions()
        lap, turn = divmod(number, players)
        seats = tuple((seat + (0 if self.fixed_sides else turn)) % players for seat in range(players))
        mission = missions[(derive_seed(self.seed, "missions") + lap) % len(missions)]
        return Result(number, derive_seed(self.seed, "battle", number) % _SEED_DIGITS, mission, seats)

    def _result(self, number: int, game: Game) -> Result:
        assert game.outcome is not None, "a battle that asks nothing more has ended"
        drawn = self._drawn(number)
        ledger = ledger_of(game.battle.setup, game.events, drawn.seats)
        return replace(
            drawn,
            first_turn=ledger.first,
            winners=tuple(sorted(drawn.seats[seat] for seat in game.outcome.winners)),
            vp=tuple(vp for _, vp in sorted(zip(drawn.seats, game.outcome.vp, strict=True))),
            ledger=ledger,
        )


def _play_out(game: Game, stop: Event) -> None:
    bots = bots_for(game.battle.setup, trusted=game.battle.setup.played_by)
    most = DECISIONS_A_MODEL * len(game.battle.state.models)
    while decision := game.decision:
        if stop.is_set():
            raise StoppedError
        if game.battle.state.decisions >= most:
            raise EndlessBattleError(f"it had not ended after {most} decisions")
        game.answer(bots[decision.seat].decide(game.view(decision.player), decision))
