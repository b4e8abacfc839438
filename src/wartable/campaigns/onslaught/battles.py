"""One battle of an Onslaught, from declaring Stratagems to rolling for the fallen."""

from typing import NamedTuple

from wartable.campaigns.answers import Result
from wartable.campaigns.course import Course
from wartable.campaigns.fixtures import Fixture
from wartable.campaigns.missions import mission_options, rolled_mission
from wartable.campaigns.onslaught.casualties import Casualties
from wartable.campaigns.onslaught.seize import FEATS
from wartable.campaigns.onslaught.stratagems import Stratagems
from wartable.campaigns.onslaught.terms import (
    ACHIEVEMENTS,
    APEX_FINALE,
    BLOOD_SEAL,
    CASUALTIES,
    RULES_OF_CTHONIA,
    RULESET,
)
from wartable.campaigns.pairings import Meeting
from wartable.campaigns.questions import Choice
from wartable.engine.setup import CampaignRule

APEX = "Apex Missions"


class Round(NamedTuple):
    """When a battle is fought."""

    number: int
    decisive: int | None = None
    """In the last round, the side that Seized the Moment."""

    @property
    def key(self) -> str:
        """What the keys of its questions begin with."""
        return f"{self.number}" if self.decisive is None else f"{self.number}-decisive"


class Fought(NamedTuple):
    """A battle that has been fought."""

    meeting: Meeting
    result: Result
    slain: tuple[int, ...] = (0, 0)
    """How many of each side's characters were Mortally Wounded."""


class Battles:
    """What is carried from battle to battle, and the procedure that spends and adds to it."""

    def __init__(self, course: Course) -> None:
        self._course, self._charter = course, course.charter
        self.stratagems = Stratagems(course)
        self.casualties = Casualties(course)

    def fight(self, when: Round, meeting: Meeting) -> tuple[Fixture, Result]:
        """Stratagems are declared, then the mission is chosen, and then the battle is fought."""
        key = f"{when.key}/{'v'.join('+'.join(map(str, team)) for team in meeting.teams)}"
        allowed = meeting.seats if when.decisive is None else meeting.teams[when.decisive]
        declaring = tuple(each for each in allowed if each not in meeting.substitutes)
        declared = self.stratagems.declare(key, declaring, is_decisive=when.decisive is not None)
        title = " v ".join(map(self._charter.names_of, meeting.teams))
        fixture = self._fixture(key, title, when, meeting, declared)
        return fixture, self._course.fight(fixture)

    def count_the_cost(self, fixture: Fixture, result: Result) -> list[int]:
        """Roll for both sides' fallen characters. Returns how many of each are Mortally Wounded."""
        return self._course.together(
            lambda seat: self.casualties.after_battle(
                fixture.key, fixture.seats[seat], result.debrief(seat), has_won=result.winner == seat
            ),
            range(2),
        )

    def _fixture(
        self, key: str, title: str, when: Round, meeting: Meeting, declared: dict[int, tuple[str, ...]]
    ) -> Fixture:
        options, seats = self._charter.options, meeting.seats
        rules = [
            CampaignRule(each.id, value=when.number if each is BLOOD_SEAL else 1)
            for each in RULES_OF_CTHONIA
            if each.id in options
        ]
        for seat, commander in enumerate(seats):
            rules += [CampaignRule(each, seat) for each in declared.get(commander, ())]
            rules += self.casualties.rules(commander, seat)
        goes_on = when.decisive is None
        return Fixture(
            key=key,
            prompt=f"{self._course.stage}: {title}",
            by=seats,
            mission=self._mission(f"{key}/mission", f"{title}: the mission", when, meeting),
            teams=meeting.teams,
            rules=tuple(rules),
            notes=self._notes(when, meeting),
            needs_vp=goes_on,
            has_casualties=goes_on and CASUALTIES.id in options,
            marked=tuple(self.casualties.characters(each, barred=False) for each in seats),
            barred=tuple(self.casualties.characters(each, barred=True) for each in seats),
            feats=FEATS if goes_on and ACHIEVEMENTS.id in options else (),
        )

    def _mission(self, key: str, prompt: str, when: Round, meeting: Meeting) -> str:
        if when.decisive is None:
            return rolled_mission(self._course, key, prompt, meeting.seats, RULESET, also=APEX)
        missions = [
            each
            for each in RULESET.missions.values()
            if (each.family == APEX or APEX_FINALE.id not in self._charter.options)
            and (each.team_games or len(meeting.seats) == 2)
        ]
        usual = [each.id for each in missions if not each.setting]
        suggested = usual[self._course.dice(key, 1, len(usual))[0] - 1]
        choice = Choice(key=key, prompt=prompt, by=meeting.teams[when.decisive], options=mission_options(missions))
        return self._course.choose(choice, suggested)

    def _notes(self, when: Round, meeting: Meeting) -> tuple[str, ...]:
        name = self._charter.name_of
        notes = [
            f"{self._charter.names_of(team)}: {side}."
            for team, side in zip(meeting.teams, self._charter.sides, strict=True)
        ]
        notes += [
            f"{who} commands {name(each)}'s army, with no Stratagems." for each, who in meeting.substitutes.items()
        ]
        if when.decisive is not None:
            notes.append(f"This is a Decisive Battle, which {self._charter.title_of(when.decisive)} forced.")
        return tuple(notes)
