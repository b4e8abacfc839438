"""Any Decision as a series of choices among a few candidates. No series can go on for ever."""

from collections.abc import Generator, Sequence
from typing import Any, TypeAlias, TypeVar

from wartable.engine.answers import Answer, Arranged, Picked, Pointed, Shared
from wartable.engine.decisions import Allocate, Decision, Intent, MoveModels, Option, Pick, PlacePoint
from wartable.engine.views import View
from wartable.learning.candidates import Act, Candidate, Offer
from wartable.learning.places import goals, regions

_Result = TypeVar("_Result")
Choosing: TypeAlias = Generator[Offer, int, _Result]
"""It yields each Offer, and is sent the index of the candidate that is taken."""

_DONE = Option("No more", Intent.PASS)
_MORE = Option("Other candidates", Intent.PASS)


def answering(view: View, decision: Decision[Any], room: int) -> Choosing[Answer]:
    """A legal answer, by way of Offers that each have from two to `room` candidates."""
    match decision:
        case Pick():
            return (yield from _pick(decision, room))
        case Allocate():
            return (yield from _allocate(decision, room))
        case PlacePoint():
            return (yield from _place(decision, room))
        case MoveModels():
            return (yield from _move(view, decision, room))
    suggestion: Answer = decision.suggest()
    return suggestion


def _pick(decision: Pick, room: int) -> Choosing[Picked]:
    """One option at a time, until the agent is done or may have no more."""
    picked: list[int] = []
    while len(picked) < decision.most:
        others = [index for index in range(len(decision.options)) if index not in picked]
        candidates = [Candidate(Act.PICK, decision.options[index], index in decision.default) for index in others]
        if len(picked) >= decision.least:
            candidates.append(Candidate(Act.DONE, _DONE, set(decision.default) <= set(picked)))
        taken = yield from _one_of(candidates, room, decision.most - len(picked))
        if taken == len(others):
            break
        picked.append(others[taken])
    return Picked(tuple(picked))


def _allocate(decision: Allocate, room: int) -> Choosing[Shared]:
    """One of the total at a time."""
    shares = [0] * len(decision.options)
    for left in range(decision.total, 0, -1):
        candidates = [
            Candidate(Act.ALLOT, option, index == decision.default, allotted=shares[index])
            for index, option in enumerate(decision.options)
        ]
        shares[(yield from _one_of(candidates, room, left))] += 1
    return Shared(tuple(shares))


def _place(decision: PlacePoint, room: int) -> Choosing[Pointed]:
    """A region, and then a smaller one within it, down to a single point."""
    points, option = list(dict.fromkeys(decision.candidates)), Option("Here", unit=decision.unit)
    while len(points) > 1:
        groups = regions(points, room)
        candidates = [
            Candidate(Act.REGION if others else Act.POINT, option, point == decision.candidates[0], point)
            for point, *others in groups
        ]
        points = groups[(yield Offer(candidates))]
    return Pointed(points[0])


def _move(view: View, decision: MoveModels, room: int) -> Choosing[Arranged]:
    candidates = goals(view, decision)
    goal = candidates[(yield from _one_of(candidates, room))]
    return decision.suggest() if goal.suggested or goal.point is None else decision.toward(goal.point, goal.level)


def _one_of(candidates: Sequence[Candidate], room: int, left: int = 1) -> Choosing[int]:
    """The index of one candidate. Those that do not fit are on later pages, and a lone one is not asked about."""
    if len(candidates) == 1:
        return 0
    if len(candidates) <= room:
        return (yield Offer(candidates, left))
    page, rest = candidates[: room - 1], candidates[room - 1 :]
    taken = yield Offer([*page, Candidate(Act.MORE, _MORE, any(each.suggested for each in rest))], left)
    return taken if taken < len(page) else len(page) + (yield from _one_of(rest, room, left))
