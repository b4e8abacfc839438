"""A stage for one rule's test: place the pieces, script the dice, act, assert."""

from dataclasses import dataclass

from tests.rulesets.hh2.troops import army
from wartable.dice import ScriptedDice
from wartable.engine import agenda, turns
from wartable.engine.answers import Arranged, IllegalAnswerError, Picked
from wartable.engine.missions.maps import HAMMER_AND_ANVIL
from wartable.engine.setup import Setup
from wartable.rulesets.hh2.assault.charge import charge
from wartable.rulesets.hh2.assault.fight import choose_a_combat
from wartable.rulesets.hh2.movement.phase import move_unit
from wartable.rulesets.hh2.muster import muster
from wartable.rulesets.hh2.ruleset import HorusHeresy2
from wartable.rulesets.hh2.shooting.phase import shooting_attack
from wartable.rulesets.hh2.terms import Phase
from wartable.rulesets.hh2.turn import end_of_phase, end_of_turn
from wartable.table.marching import Step
from wartable.table.measure import Position
from wartable.table.terrain import Table

FILE_WIDTH = 1.5
"""From the centre of one model in a line to the next."""


@dataclass
class Piece:
    """A unit in a scene. Its length is the number of models that it has left."""

    battle: object
    unit: object

    def __post_init__(self):
        self.id = self.unit.id
        self.models = list(self.unit.models)
        """Every model that it started with."""

    def __len__(self):
        return len(self.unit.models)

    @property
    def wounds(self):
        return [self.battle.models[model].wounds for model in self.models]

    @property
    def positions(self):
        return [self.battle.field.position(model) for model in self.unit.models]

    def has(self, status):
        return status.on(self.unit)


class Scene:
    """Player 0 has the first turn and the west edge. Every Decision gets its suggestion unless a test answers it."""

    def __init__(self):
        self.script = ScriptedDice()
        self.asked = []
        self._answers = {}

    # Placing the pieces

    def muster(self, first, second, *, terrain=(), mission="crucible-of-war"):
        """Two lists of units, none of them on the table yet. Returns all their Pieces."""
        armies = army(first, "First", "Loyalist"), army(second, "Second", "Traitor")
        setup = Setup("hh2", mission, 1, armies, Table(terrain=tuple(terrain)))
        self.battle = battle = muster(setup, HorusHeresy2.missions[mission])
        battle.script = self.script
        HAMMER_AND_ANVIL.draw(battle)
        for number, player in enumerate(battle.state.players):
            player.zone = number
        turns.begin_round(battle)
        turns.begin_turn(battle, 0)
        return [Piece(battle, unit) for unit in battle.units]

    def place(self, piece, *positions):
        """Stand a unit's models at (x, y) or (x, y, z), one each."""
        pairs = zip(piece.unit.models, positions, strict=True)
        self.battle.deploy(piece.unit, tuple(Step(model, (Position(*map(float, at)),)) for model, at in pairs))

    def line_up(self, piece, x, y=20):
        """Stand a unit in a line that runs north from a point."""
        self.place(piece, *((x, y + FILE_WIDTH * file) for file in range(len(piece))))

    def face_off(self, first, second, *, inches, **options):
        """Two units in lines, the first at x = 20, with so many inches between their bases."""
        ours, theirs = self.muster([first], [second], **options)
        radii = sum(self.battle.field.radius(piece.models[0]) for piece in (ours, theirs))
        self.line_up(ours, 20)
        self.line_up(theirs, 20 + radii + inches)
        return ours, theirs

    # Scripting

    def dice(self, **faces):
        """Queue dice by purpose: hit, wound, save, mitigation, leadership, charge, fall_back, scatter, ..."""
        for purpose, rolled in faces.items():
            self.script.add("roll-off" if purpose == "roll_off" else purpose.replace("_", " "), rolled)
        return self

    def answer(self, rule, *answers):
        """Queue answers to the Decisions of a rule: part of an option's label, an Answer, or a function of it."""
        self._answers.setdefault(rule, []).extend(answers)
        return self

    def assert_all_used(self):
        self.script.assert_used_up()
        assert not any(self._answers.values()), f"answers never asked for: {self._answers}"

    # Acting

    def run(self, procedure):
        """Drive a procedure, and all that it schedules. Returns its result."""
        result = self._drive(procedure)
        while self.battle.state.agenda:
            self._drive(agenda.perform(self.battle.state.agenda.pop(0), self.battle))
        return result

    def perform(self, task):
        return self.run(agenda.perform(task, self.battle))

    def enter(self, phase):
        """Begin a phase if it is not the one in progress, ending the last."""
        if self.battle.state.phase != phase:
            self.end_phase()
            turns.begin_phase(self.battle, phase)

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

    def steps(self, piece, paths):
        return Arranged(
            tuple(
                Step(model, (start, *(Position(*map(float, at)) for at in path)))
                for model, start, path in zip(piece.unit.models, piece.positions, paths, strict=True)
                if path
            )
        )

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

    # Asserting

    def events(self, kind, **fields):
        """The events of a kind so far, with any fields as given."""
        found = (event for event in self.battle.events if isinstance(event, kind))
        return [event for event in found if all(getattr(event, name) == value for name, value in fields.items())]

    def offered(self, rule):
        """The labels of the options in the last Decision of a rule; none if it was never asked."""
        decisions = [decision for decision in self.asked if decision.rule == rule and hasattr(decision, "options")]
        return [option.label for option in decisions[-1].options] if decisions else []

    def _react(self, reaction):
        if reaction:
            self.answer("Reactions", reaction)

    def _drive(self, procedure):
        answer = None
        while True:
            try:
                decision = (procedure or iter(())).send(answer) if answer else next(procedure or iter(()))
            except StopIteration as stop:
                return stop.value
            self.asked.append(decision)
            answer = self._answer_to(decision)
            if faults := decision.faults(answer):
                raise IllegalAnswerError(faults)

    def _answer_to(self, decision):
        queue = self._answers.get(decision.rule)
        if not queue or (isinstance(queue[0], Arranged) and decision.answered_by is not Arranged):
            return decision.suggest()
        answer = queue.pop(0)
        if isinstance(answer, str):
            matching = [index for index, option in enumerate(decision.options) if answer in option.label]
            assert matching, f"'{answer}' is not among {[option.label for option in decision.options]}"
            return Picked((matching[0],))
        return answer(decision) if callable(answer) else answer
