"""A stage for one rule's test: place the pieces, script the dice, act, assert."""

from tests.rulesets.hh2.troops import army
from tests.rulesets.stage import Piece, Stage
from wartable.engine import turns
from wartable.engine.missions.maps import HAMMER_AND_ANVIL
from wartable.engine.setup import Setup
from wartable.rulesets.hh2.assault.charge import charge
from wartable.rulesets.hh2.assault.fight import choose_a_combat
from wartable.rulesets.hh2.campaign.in_force import under_campaign_rules
from wartable.rulesets.hh2.movement.phase import move_unit
from wartable.rulesets.hh2.muster import muster
from wartable.rulesets.hh2.ruleset import HorusHeresy2
from wartable.rulesets.hh2.shooting.phase import shooting_attack
from wartable.rulesets.hh2.terms import Phase
from wartable.rulesets.hh2.turn import end_of_phase, end_of_turn
from wartable.table.terrain import Table


class Scene(Stage):
    """Player 0 has the first turn and the west edge."""

    mission = "crucible-of-war"
    ceiling = False
    campaign_rules = ()

    # Placing the pieces

    def muster(self, first, second, *, terrain=(), mission=None):
        """Two lists of units, none of them on the table yet. Returns all their Pieces."""
        armies = army(first, "First", "Loyalist"), army(second, "Second", "Traitor")
        mission = mission or self.mission
        table = Table(terrain=tuple(terrain), ceiling=self.ceiling)
        setup = Setup("hh2", mission, 1, armies, table, campaign_rules=tuple(self.campaign_rules))
        self.battle = battle = muster(setup, under_campaign_rules(HorusHeresy2.missions[mission], setup))
        battle.script = self.script
        HAMMER_AND_ANVIL.draw(battle)
        for number, player in enumerate(battle.state.players):
            player.zone = number
        turns.begin_round(battle)
        turns.begin_turn(battle, 0)
        return [Piece(battle, unit) for unit in battle.units]

    # Acting

    def end_phase(self):
        if self.battle.state.phase:
            self.perform(end_of_phase())
            self.battle.state.phase = ""

    def next_turn(self):
        """End the turn, with its scoring, and begin the other player's."""
        self.end_phase()
        self.perform(end_of_turn())
        if self.battle.state.active == 1:
            turns.begin_round(self.battle)
        turns.begin_turn(self.battle, 1 - self.battle.state.active)

    def move(self, piece, *, by=None, paths=None, run=False, reaction=None):
        """Move every model by (dx, dy), or each along its own list of waypoints; None leaves a model still."""
        self.enter(Phase.MOVEMENT)
        if by is not None:
            paths = [[(at.x + by[0], at.y + by[1], at.z)] for at in piece.positions]
        if run:
            self.answer("Running", "Run")
        if paths is not None:
            self.answer("Running" if run else "Movement", self.steps(piece, paths))
        self._react(reaction)
        self.run(move_unit(self.battle, piece.unit))

    def shoot(self, firer, target, *, reaction=None):
        self.enter(Phase.SHOOTING)
        self._react(reaction)
        self.run(shooting_attack(self.battle, firer.unit, target.unit))

    def charge(self, charger, *targets, reaction=None):
        self.enter(Phase.ASSAULT)
        self._react(reaction)
        self.run(charge(self.battle, charger.unit, [target.unit for target in targets]))

    def fight(self):
        """Fight every combat."""
        self.enter(Phase.ASSAULT)
        self.perform(choose_a_combat())

    def _react(self, reaction):
        if reaction:
            self.answer("Reactions", reaction)
