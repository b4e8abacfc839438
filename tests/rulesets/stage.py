"""A stage for one rule's test in any ruleset: place the pieces, script the dice, act, assert."""

from dataclasses import dataclass

from wartable.dice import ScriptedDice
from wartable.engine import agenda, turns
from wartable.engine.answers import Arranged, IllegalAnswerError, Picked
from wartable.table.marching import Step
from wartable.table.measure import Position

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


class Stage:
    """Every Decision gets its suggestion unless a test answers it. A ruleset adds `muster` and `end_phase`."""

    def __init__(self):
        self.script = ScriptedDice()
        self.asked = []
        self._answers = {}

    # Placing the pieces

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

    def steps(self, piece, paths):
        return Arranged(
            tuple(
                Step(model, (start, *(Position(*map(float, at)) for at in path)))
                for model, start, path in zip(piece.unit.models, piece.positions, paths, strict=True)
                if path
            )
        )

    # Asserting

    def events(self, kind, **fields):
        """The events of a kind so far, with any fields as given."""
        found = (event for event in self.battle.events if isinstance(event, kind))
        return [event for event in found if all(getattr(event, name) == value for name, value in fields.items())]

    def offered(self, rule):
        """The labels of the options in the last Decision of a rule; none if it was never asked."""
        decisions = [decision for decision in self.asked if decision.rule == rule and hasattr(decision, "options")]
        return [option.label for option in decisions[-1].options] if decisions else []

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
