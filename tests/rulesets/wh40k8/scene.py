"""The stage for this edition's rules."""

from tests.rulesets.stage import Piece, Stage
from wartable.armies.army import Army
from wartable.engine import turns
from wartable.engine.missions.maps import HAMMER_AND_ANVIL
from wartable.engine.setup import Setup
from wartable.rulesets.wh40k8 import turn
from wartable.rulesets.wh40k8.missions.mission import Mission40k
from wartable.rulesets.wh40k8.muster import muster
from wartable.rulesets.wh40k8.terms import COMMAND_POINTS, PHASES
from wartable.table.terrain import Table

OPEN_PLAY = Mission40k("scene", "Scene", 5, (), ())
MATCHED_PLAY = Mission40k("scene", "Scene", 5, (), (), matched_play=True)


class Scene(Stage):
    """Player 0 has the first turn and the west edge. Nobody has Command Points unless they are given some."""

    def muster(self, first, second, *, terrain=(), mission=OPEN_PLAY, command_points=(0, 0)):
        """Two lists of datasheets, none of them on the table yet. Returns all their Pieces."""
        armies = Army("wh40k8", "First", ()), Army("wh40k8", "Second", ())
        setup = Setup("wh40k8", mission.id, 1, armies, Table(terrain=tuple(terrain)))
        self.battle = battle = muster(setup, mission, [first, second])
        battle.script = self.script
        HAMMER_AND_ANVIL.draw(battle)
        for number, (player, points) in enumerate(zip(battle.state.players, command_points, strict=True)):
            player.zone = number
            if points:
                battle.note(player, COMMAND_POINTS, points)
        turns.begin_round(battle)
        turn.begin_turn(battle, 0)
        return [Piece(battle, unit) for unit in battle.units]

    def play(self, phase):
        """A whole phase of the active player's turn."""
        self.end_phase()
        self.perform(turn.phase(PHASES.index(phase)))

    def end_phase(self):
        if self.battle.state.phase:
            self.perform(turn.end_of_phase())

    def next_turn(self):
        """End the turn, with its scoring, and begin the other player's."""
        self.end_phase()
        self.perform(turn.end_of_turn())
        if self.battle.state.active == 1:
            turns.begin_round(self.battle)
        turn.begin_turn(self.battle, 1 - self.battle.state.active)
