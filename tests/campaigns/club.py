"""Players who work through a campaign, finding each question by some words of its prompt."""

from wartable.campaigns import secretary
from wartable.campaigns.answers import Absence, Chosen, Paired, Result, Rolled
from wartable.campaigns.charter import ORGANISER, Commander
from wartable.campaigns.fixtures import ahead
from wartable.campaigns.founding import found
from wartable.campaigns.position import Position
from wartable.campaigns.reports import report
from wartable.engine.campaigning import Character, Debrief

LOYALISTS, TRAITORS = ("Dorn", "Sigismund", "Rann"), ("Horus", "Abaddon", "Aximand")
PRAETOR, GARRIUS = Character("Legion Praetor"), Character("Evander Garrius", is_unique=True)
CASUALTIES, ACHIEVEMENTS = "character-casualties", "battlefield-achievements"


class Club:
    """Everyone has dice of their own, unless told otherwise. Dorn is commander 0."""

    def __init__(self, *options, sizes=(1, 1), kind="onslaught", hands=None, seed=1, **everyone):
        everyone.setdefault("own_dice", True)
        teams = LOYALISTS[: sizes[0]], TRAITORS[: sizes[1]]
        commanders = [Commander(name, side, **everyone) for side, team in enumerate(teams) for name in team]
        self.numbers = {each.name: number for number, each in enumerate(commanders)}
        self.campaign = found(kind, "Club nights", commanders, seed=seed, options=options or None)
        if hands is not False and not everyone.get("bot"):
            for name in self.numbers:
                self.choose(f"{name}: select", *(hands or {}).get(name, ()))

    @property
    def position(self):
        return Position(self.campaign)

    @property
    def prompts(self):
        return [question.prompt for question in self.position.awaited]

    @property
    def history(self):
        return [each.text for each in self.report().history]

    def report(self, reader=None):
        return report(self.campaign, self.numbers.get(reader, reader))

    def rows(self, title, reader=None):
        return next(sheet.rows for sheet in self.report(reader).sheets if sheet.title == title)

    def awaited(self, words):
        found = [question for question in self.position.awaited if words in question.prompt]
        assert found, f"'{words}' is not among {self.prompts}"
        return found[0]

    def answer(self, words, answer):
        question = self.awaited(words)
        self.campaign = secretary.enter(self.campaign, question.key, answer, next(iter(question.by), ORGANISER))
        return question.key

    def correct(self, key, answer, by=ORGANISER):
        self.campaign = secretary.enter(self.campaign, key, answer, self.numbers.get(by, by), correcting=True)

    def choose(self, words, *ids):
        return self.answer(words, Chosen(tuple(str(self.numbers.get(each, each)) for each in ids)))

    def roll(self, words, *faces):
        return self.answer(words, Rolled(faces))

    def pair(self, *absences, pairs=None):
        away = tuple(Absence(self.numbers[name], *rest) for name, *rest in absences)
        pairs = pairs and tuple((self.numbers[one], self.numbers[other]) for one, other in pairs)
        return self.answer("pairings", Paired(pairs or self.awaited("pairings").usual.pairs, away))

    def fixture(self, words=" v "):
        """A battle that is due, once all who have not declared have declared nothing and its mission is settled."""
        while routine := [
            each for each in self.position.awaited if "declare" in each.prompt or "mission" in each.prompt
        ]:
            prompt = routine[0].prompt
            if "declare" in prompt:
                self.choose(prompt)
            elif "roll" in prompt:
                self.roll(prompt, 1)
            else:
                self.choose(prompt, routine[0].options[0].id)
        return self.awaited(words)

    def fight(self, first, second, words=" v ", *, ours=None, theirs=None):
        """`ours` and `theirs` are the Loyalist's and the Traitor's Debrief, as keywords."""
        debriefs = (Debrief(**ours or {}), Debrief(**theirs or {})) if ours or theirs else ()
        return self.answer(
            self.fixture(words).prompt, Result(ahead((first, second)), (first, second), debriefs=debriefs)
        )

    def play(self, *scores, seize=1):
        """Whole rounds of one battle each, which nobody draws."""
        for score in scores:
            self.fight(*score)
            self.roll("Seize the Moment", seize)

    def rules(self):
        return {(rule.id, rule.seat, rule.model, rule.value) for rule in self.fixture().rules}
