"""Sharing armies out between the two teams of a team game."""

import re
from collections.abc import Callable, Sequence
from itertools import count, islice

from msgspec.structs import replace

from wartable.armies.alliance import alliance
from wartable.armies.army import Army
from wartable.engine.cards import UnitCard
from wartable.engine.narration.names import told_apart
from wartable.engine.setup import Command
from wartable.errors import BadInputError

MOST_IN_A_TEAM = 8


def teams_in(typed: str) -> tuple[int, ...]:
    """Each army's team, from sizes such as '2v1' or from names between commas."""
    sizes = re.fullmatch(r"(\d)v(\d)", typed.strip().casefold())
    names = list("a" * int(sizes[1]) + "b" * int(sizes[2])) if sizes else [*map(str.strip, typed.casefold().split(","))]
    if len(set(names)) != 2 or "" in names:
        raise BadInputError(f"Give two teams, by size (2v1) or with a name for each army (a,b,a), not '{typed}'.")
    return tuple(int(name != names[0]) for name in names)


def in_teams(
    armies: Sequence[Army], teams: Sequence[object], as_an_ally: Callable[[Army], Army] = lambda army: army
) -> tuple[tuple[Army, ...], tuple[Command, ...]]:
    """Each team's army, and a seat for each army as given. The first army's team is player 0.

    `as_an_ally` prepares an army that is to be joined to others.
    """
    if len(teams) != len(armies):
        raise BadInputError(f"Teams are named for {len(teams)} armies, and there are {len(armies)}. Give each one.")
    labels, names = list(dict.fromkeys(teams)), told_apart(army.name for army in armies)
    if len(labels) != 2:
        raise BadInputError(f"A team game has two teams, not {len(labels)}.")
    joined, commands, ids = [], {}, count()
    for player, label in enumerate(labels):
        seats = [seat for seat, team in enumerate(teams) if team == label]
        if len(seats) > MOST_IN_A_TEAM:
            raise BadInputError(f"A team can have {MOST_IN_A_TEAM} armies at most, not {len(seats)}.")
        allies = [as_an_ally(armies[seat]) if len(seats) > 1 else armies[seat] for seat in seats]
        joined.append(alliance(allies, [names[seat] for seat in seats]))
        for seat in seats:
            commands[seat] = Command(names[seat], player, tuple(islice(ids, len(armies[seat].units))))
    return tuple(joined), tuple(commands[seat] for seat in sorted(commands))


def as_mustered(commands: Sequence[Command], units: Sequence[UnitCard]) -> tuple[Command, ...]:
    """The seats with their units' true ids, since the first team may muster more units than its lists have."""
    listed = sum(len(each.units) for each in commands if each.player == 0)
    more = [card.player for card in units].index(1) - listed
    return tuple(replace(it, units=tuple(unit + more for unit in it.units)) if it.player else it for it in commands)
