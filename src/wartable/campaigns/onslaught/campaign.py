"""The sequence of an Onslaught: rounds of battles until a side Seizes the Moment, and then the Decisive Battle."""

from dataclasses import replace

from wartable.campaigns.course import Course
from wartable.campaigns.displays import Sheet
from wartable.campaigns.fixtures import ahead
from wartable.campaigns.onslaught.battles import Battles, Fought, Round
from wartable.campaigns.onslaught.decisive import draw_decisive_round, nominate
from wartable.campaigns.onslaught.seize import FEATS, OVERWHELMING, PYRRHIC, TARGETS, Attempt, seize_the_moment
from wartable.campaigns.onslaught.standings import Standings
from wartable.campaigns.onslaught.terms import ACHIEVEMENTS, CASUALTIES, OPTIONS, RULESET
from wartable.campaigns.pairings import Draw, Meeting, draw_round
from wartable.campaigns.system import Kind, System, Verdict
from wartable.engine.teams import MOST_IN_A_TEAM


class Onslaught(System):
    """For two commanders, or two teams."""

    def __init__(self, course: Course) -> None:
        super().__init__(course)
        self._teams = self.charter.team(0), self.charter.team(1)
        self._has_teams = len(self.charter.commanders) > 2
        self._battles = Battles(course)
        self._standings = Standings(self.charter)
        self._is_seized = False

    def play(self) -> Verdict:
        """Two to six rounds."""
        self._battles.stratagems.select()
        number = 1
        while (side := self._play_round(Round(number))) is None:
            number += 1
        self._is_seized = True
        return self._decide(Round(number + 1, side))

    def sheets(self, reader: int | None) -> list[Sheet]:
        """The reader's own Stratagems, the standings and the injuries."""
        stratagems = self._battles.stratagems
        return [
            self._standings.sides_sheet(rolls_on=not self._is_seized),
            self._standings.commanders_sheet(stratagems.spent),
            *([] if reader is None else [stratagems.sheet(reader)]),
            *([self._battles.casualties.sheet()] if CASUALTIES.id in self.charter.options else []),
        ]

    def _play_round(self, when: Round) -> int | None:
        """Returns the side that Seizes the Moment, if either does."""
        self.course.stage = f"Round {when.number}"
        fought, side = self._fight(when, draw_round(self.course, when.key, when.number, self._teams))
        if side is None and self._has_teams:
            side = self._ahead_on_points(fought)
        by_roll_off = side is None
        if side is None:
            side = self.course.roll_off(f"{when.key}/roll-off", "the round", self._teams)
        won = self._standings.rounds
        won[side] += 1
        self.course.tell(f"The round goes to {self.charter.title_of(side)}.")
        attempts = {each: self._attempt(each, fought, by_roll_off) for each in self._teams[side]}
        best = max(attempts, key=lambda each: attempts[each].promise)
        nominee = nominate(self.course, f"{when.key}/nominee", "who rolls to Seize the Moment", self._teams[side], best)
        is_seized = seize_the_moment(self.course, when.number, attempts[nominee], won[side], won[1 - side])
        return side if is_seized else None

    def _fight(self, when: Round, draw: Draw) -> tuple[list[Fought], int | None]:
        """A round's battles, and the side that won more of them."""
        self._standings.add_absences(draw)
        fought = self.course.together(lambda meeting: self._fight_one(when, meeting), draw.meetings)
        winners = [each.result.winner for each in fought] + [self._side(each) for each in draw.walkovers]
        return fought, ahead((winners.count(0), winners.count(1)))

    def _fight_one(self, when: Round, meeting: Meeting) -> Fought:
        fixture, result = self._battles.fight(when, meeting)
        self._standings.add_battle(meeting, result)
        if not fixture.has_casualties:
            return Fought(meeting, result)
        return Fought(meeting, result, tuple(self._battles.count_the_cost(fixture, result)))

    def _ahead_on_points(self, fought: list[Fought]) -> int | None:
        first, second = (sum(each.result.vp[side] for each in fought if each.result.vp) for side in range(2))
        self.course.tell(f"The teams have won as many battles, with Victory Points of {first} to {second}.")
        return ahead((first, second))

    def _attempt(self, commander: int, fought: list[Fought], by_roll_off: bool) -> Attempt:
        """What a commander's own battle would bring to the roll."""
        side = self._side(commander)
        battle = next((each for each in fought if commander in each.meeting.seats), None)
        if battle is None:
            return Attempt(commander, (), 0)
        result, achieved = battle.result, []
        is_pyrrhic = by_roll_off and result.winner is None
        if ACHIEVEMENTS.id in self.charter.options and result.vp and (result.winner == side or is_pyrrhic):
            mine, theirs = result.vp[side], result.vp[1 - side]
            achieved += [OVERWHELMING] * (mine > theirs and mine >= 2 * theirs)
            achieved += [PYRRHIC] * (is_pyrrhic and mine == theirs)
            achieved += [each for each in FEATS if each.id in result.debrief(side).feats]
        return Attempt(commander, tuple(achieved), battle.slain[1 - side])

    def _decide(self, when: Round) -> Verdict:
        self.course.stage = "Decisive Battle"
        self._battles.stratagems.discard(self._teams[when.decisive == 0])
        _, side = self._fight(when, draw_decisive_round(self.course, when))
        if side is not None:
            return Verdict(side, f"The Decisive Battle, and the campaign, go to {self.charter.title_of(side)}.")
        first, second = self._standings.rounds
        if (side := ahead((first, second))) is None:
            return Verdict(None, "The Decisive Battle is drawn and the sides have won as many rounds: it is a draw.")
        name = self.charter.title_of(side)
        return Verdict(side, f"The Decisive Battle is drawn, so the campaign goes to {name} for winning more rounds.")

    def _side(self, commander: int) -> int:
        return self.charter.commanders[commander].side


ONSLAUGHT = Kind(
    id="onslaught",
    name="Onslaught campaign",
    summary="Two to six rounds of Horus Heresy battles, in which each side tries to force the Decisive Battle.",
    ruleset=RULESET.id,
    system=Onslaught,
    sides=("Loyalists", "Traitors"),
    most_in_a_team=MOST_IN_A_TEAM,
    starters=("imperial-fists-2000", "sons-of-horus-2000"),
    options=OPTIONS,
    house_rules=(TARGETS,),
)
CTHONIA = replace(
    ONSLAUGHT,
    id="cthonia",
    name="Siege of Cthonia campaign",
    summary="An Onslaught with every optional rule, four more Stratagems, and an Apex Mission to finish.",
    usual_options=tuple(each.id for each in OPTIONS),
)
