"""Who fights the Decisive Battle."""

from wartable.campaigns.answers import Chosen
from wartable.campaigns.course import Course
from wartable.campaigns.onslaught.battles import Round
from wartable.campaigns.pairings import Draw, Meeting, draw_round
from wartable.campaigns.questions import Choice, Option

CHAMPIONS = Option("champions", "One battle between champions", "Each team nominates one commander.")
EVERY_TABLE = Option("every-table", "A battle at every table", "The team that wins the most of them wins.")
ALL_TOGETHER = Option("all-together", "One multi-player battle", "All who are there fight on one table.")


def draw_decisive_round(course: Course, when: Round) -> Draw:
    """Teams fight it in whichever of three forms the organiser records."""
    teams = course.charter.team(0), course.charter.team(1)
    form = EVERY_TABLE.id
    if len(course.charter.commanders) > 2:
        forms = CHAMPIONS, EVERY_TABLE, ALL_TOGETHER
        form = course.choose(Choice(key=f"{when.key}/form", prompt="The form of the Decisive Battle", options=forms))
    if form == CHAMPIONS.id:
        one, other = course.together(lambda team: nominate(course, f"{when.key}/champion", "a champion", team), teams)
        teams = (one,), (other,)
    if form != ALL_TOGETHER.id:
        return draw_round(course, f"{when.key}/{form}", when.number, teams)
    first, second = course.together(lambda team: _muster(course, f"{when.key}/present", team), teams)
    return Draw(
        [Meeting((first, second))], [], [], [each for each in teams[0] + teams[1] if each not in first + second]
    )


def nominate(course: Course, key: str, what: str, team: tuple[int, ...], suggested: int | None = None) -> int:
    """The one of its commanders whom a team puts forward."""
    side = course.charter.commanders[team[0]].side
    prompt = f"{course.charter.sides[side]}: nominate {what}"
    choice = Choice(key=f"{key}/{side}", prompt=prompt, by=team, options=_commanders(course, team))
    return int(course.choose(choice, None if suggested is None else str(suggested)))


def _muster(course: Course, key: str, team: tuple[int, ...]) -> tuple[int, ...]:
    if len(team) == 1:
        return team
    side = course.charter.commanders[team[0]].side
    prompt = f"{course.charter.sides[side]}: who is there to fight"
    choice = Choice(key=f"{key}/{side}", prompt=prompt, options=_commanders(course, team), most=len(team))
    present = course.ask(choice, Chosen(tuple(map(str, team)))).ids
    return tuple(each for each in team if str(each) in present)


def _commanders(course: Course, team: tuple[int, ...]) -> tuple[Option, ...]:
    return tuple(Option(str(each), course.charter.name_of(each)) for each in team)
