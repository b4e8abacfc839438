"""The seats of a battle for more than two: who sits in each, with which army, and on whose side."""

from itertools import cycle, islice
from typing import Any, NamedTuple

from wartable.armies.army import Army
from wartable.bots.registry import BOTS
from wartable.engine.missions.mission import Mission
from wartable.engine.teams import in_teams, teams_in
from wartable.errors import unknown
from wartable.rulesets.registry import RULESETS
from wartable.rulesets.rivals import nearest_to, usual_starters
from wartable.store.saved import Participant
from wartable.web.lobby.fields import Fields
from wartable.web.lobby.library import Library

PERSON = "person"
LINE_UPS = {
    "3": "Three players, all against all",
    "4": "Four players, all against all",
    **{f"{a}v{b}": f"Teams: {a} against {b}" for a in range(1, 5) for b in range(1, 5) if a + b > 2},
}
_USUAL_POINTS = 1000


class LineUp(NamedTuple):
    """How many play, and in which teams if any."""

    seats: int = 2
    teams: tuple[int, ...] = ()

    @property
    def is_a_crowd(self) -> bool:
        """Whether there are more than two."""
        return self.seats > 2

    def sides_of(self, armies: list[Army]) -> list[Army]:
        """The army of each side."""
        return list(in_teams(armies, self.teams)[0]) if self.teams else armies

    def missions(self, ruleset: str, library: Library) -> dict[str, Mission[Any]]:
        """Those of a ruleset's missions that it can play."""
        sides, missions = len(set(self.teams)) or self.seats, library.mission_menu(ruleset).items()
        return {key: each for key, each in missions if sides in each.numbers and (each.team_games or not self.teams)}


def line_up_in(fields: Fields) -> LineUp:
    """The one that a form asks for."""
    if not (asked := fields.text("line-up")):
        return LineUp()
    if asked not in LINE_UPS:
        raise unknown("line-up", asked, LINE_UPS)
    return LineUp(int(asked)) if asked.isdecimal() else LineUp(len(teams := teams_in(asked)), teams)


def seat_field(seat: int, name: str) -> str:
    """The name of one of a seat's fields. The first seat's army is the same field as in a battle for two."""
    return "army" if (seat, name) == (0, "army") else f"seat {seat + 1} {name}"


def seated_keys(fields: Fields, library: Library, line_up: LineUp, *, mend: bool = False) -> list[str]:
    """Each seat's army, or a starter if none is chosen. With `mend`, so too for one that could not play."""
    chosen = [fields.text(seat_field(seat, "army")) for seat in range(line_up.seats)]
    able = [ruleset for ruleset in RULESETS if line_up.missions(ruleset, library)]
    first = library.army(chosen[0]) if chosen[0] else None
    ruleset, points = (first.ruleset, first.points) if first and first.ruleset in able else (able[0], _USUAL_POINTS)
    nearest = list(nearest_to(points, usual_starters(ruleset)))[: 2 if line_up.teams else 3]
    spares = islice(cycle(sorted(nearest, key=lambda key: key != chosen[0])), line_up.seats)
    return [
        key if key and not (mend and library.army(key).ruleset != ruleset) else spare
        for key, spare in zip(chosen, spares, strict=True)
    ]


def seated_players(fields: Fields, line_up: LineUp, usual_bot: str) -> list[Participant]:
    """Who has each seat. Unless the form says otherwise, a person has the first and bots the rest."""
    players = []
    for seat in range(line_up.seats):
        who = fields.text(seat_field(seat, "player")) or (usual_bot if seat else PERSON)
        if who not in (PERSON, *BOTS):
            raise unknown("player", who, (PERSON, *BOTS))
        name = fields.text(seat_field(seat, "name")) or f"Player {seat + 1}"
        players.append(Participant(name) if who == PERSON else Participant(who, bot=True))
    return players
