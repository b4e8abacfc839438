"""Who meets whom in a round, and what becomes of an absentee's battle."""

from collections.abc import Mapping
from typing import NamedTuple

from wartable.campaigns.answers import Absence, Excuse, Paired
from wartable.campaigns.course import Course
from wartable.campaigns.questions import Pairing


class Meeting(NamedTuple):
    """A battle that is to be fought."""

    teams: tuple[tuple[int, ...], tuple[int, ...]]
    substitutes: Mapping[int, str] = {}
    """For each absentee, who commands their army."""

    @property
    def seats(self) -> tuple[int, ...]:
        """The commanders, in the order of the battle's armies."""
        return self.teams[0] + self.teams[1]


class Draw(NamedTuple):
    """A round's battles."""

    meetings: list[Meeting]
    walkovers: list[int]
    """The commanders who win by a forfeit."""
    forfeits: list[int]
    byes: list[int]


def usual_pairs(teams: tuple[tuple[int, ...], tuple[int, ...]], number: int) -> Paired:
    """The larger team moves one place along each round, so opponents change and byes go round."""
    short, long = sorted(teams, key=len)
    met = [(each, long[(place + number - 1) % len(long)]) for place, each in enumerate(short)]
    return Paired(tuple((one, other) if short is teams[0] else (other, one) for one, other in met))


def draw_round(
    course: Course, key: str, number: int, teams: tuple[tuple[int, ...], tuple[int, ...]], prompt: str = ""
) -> Draw:
    """The organiser settles the pairs, if there is any choice, and records who is away."""
    usual = usual_pairs(teams, number)
    prompt = prompt or f"{course.stage}: pairings and absences"
    question = Pairing(key=f"{key}/pairs", prompt=prompt, teams=teams, usual=usual)
    has_choice = len(teams[0] + teams[1]) > 2
    paired = course.ask(question, usual, assumed=None if has_choice else lambda: usual)
    absences = {absence.commander: absence for absence in paired.absences}
    seated = {each for pair in paired.pairs for each in pair}
    draw = Draw([], [], [], [each for each in teams[0] + teams[1] if each not in seated])
    for pair in paired.pairs:
        _settle(course, draw, pair, [absences[each] for each in pair if each in absences])
    for commander in draw.byes:
        course.tell(f"{course.charter.name_of(commander)} has a bye (house rule).")
    return draw


def _settle(course: Course, draw: Draw, pair: tuple[int, int], absences: list[Absence]) -> None:
    name = course.charter.name_of
    if any(each.excuse is Excuse.BYE for each in absences):
        draw.byes.extend(pair)
    elif forfeits := tuple(each.commander for each in absences if each.excuse is Excuse.FORFEIT):
        winners = [each for each in pair if each not in forfeits]
        draw.forfeits.extend(forfeits)
        draw.walkovers.extend(winners)
        deed = f"forfeits to {name(winners[0])}" if winners else "both forfeit"
        course.tell(f"{course.charter.names_of(forfeits)} {deed} (house rule).")
    else:
        draw.meetings.append(Meeting(((pair[0],), (pair[1],)), {each.commander: each.substitute for each in absences}))
        for each in absences:
            course.tell(f"{each.substitute} stands in for {name(each.commander)} (house rule).")
