"""The stage for this edition's rules."""

from tests.rulesets.stage import Piece, Stage
from wartable.armies.army import Army
from wartable.engine import turns
from wartable.engine.missions.maps import HAMMER_AND_ANVIL
from wartable.engine.setup import Setup
from wartable.rulesets.hh3 import turn
from wartable.rulesets.hh3.missions.mission import Mission3e
from wartable.rulesets.hh3.muster import muster
from wartable.table.terrain import Table

NO_MISSION = Mission3e("scene", "Scene", 4, (), ())


class Scene(Stage):
    """Player 0 has the first turn and the west edge."""

    def muster(self, first, second, *, terrain=(), mission=NO_MISSION, points_limit=3000):
        """Two lists of datasheets, none of them on the table yet. Returns all their Pieces."""
        armies = tuple(Army("hh3", name, (), points_limit=points_limit) for name in ("First", "Second"))
        setup = Setup("hh3", mission.id, 1, armies, Table(terrain=tuple(terrain)))
        self.battle = battle = muster(setup, mission, [first, second])
        battle.script = self.script
        HAMMER_AND_ANVIL.draw(battle)
        for number, player in enumerate(battle.state.players):
            player.zone = number
        turns.begin_round(battle)
        turns.begin_turn(battle, 0)
        return [Piece(battle, unit) for unit in battle.units]

    def play(self, phase):
        """A whole phase of the active player's turn."""
        self.end_phase()
        self.perform(turn.phase(turn.PHASES.index(phase)))
        self.battle.state.phase = ""

    def end_phase(self):
        if self.battle.state.phase:
            self.perform(turn.end_of_phase())
            self.battle.state.phase = ""

    def next_turn(self):
        """End the turn, without its End phase, and begin the other player's."""
        self.end_phase()
        self.perform(turn.end_of_turn())
        if self.battle.state.active == 1:
            turns.begin_round(self.battle)
        turns.begin_turn(self.battle, 1 - self.battle.state.active)
