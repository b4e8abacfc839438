"""What a battle came to: the Victory points by objective, and each unit's losses and kills."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from wartable.engine.events import Ended, Event, Scored, Slain, Wounded
from wartable.engine.narration.names import Names
from wartable.engine.retelling import Retelling, muster_of
from wartable.engine.setup import Setup
from wartable.engine.state import Outcome


class Objective(Struct, frozen=True):
    """The Victory points that each player had from one objective."""

    name: str
    vp: tuple[int, ...]


class Tally(Struct, frozen=True):
    """How a unit fared."""

    name: str
    player: int
    models: int
    lost: int
    kills: int
    """The enemy models whose last Wound it took."""


class Summary(Struct, frozen=True):
    """A battle as far as its events go. It has no outcome until it is over."""

    armies: tuple[str, ...]
    rounds: int
    outcome: Outcome | None
    vp: tuple[int, ...]
    objectives: tuple[Objective, ...]
    units: tuple[Tally, ...]


def summarise(setup: Setup, events: Sequence[Event]) -> Summary:
    """The summary of a battle, finished or not."""
    muster = muster_of(events)
    names, told = Names(setup, muster), Retelling(setup, muster)
    for event in events:
        told.follow(event)
    fielded, kills = Counter(card.unit for card in muster.models), _kills(setup, events)
    lost = Counter(muster.models[model].unit for model in told.slain)
    units = tuple(
        Tally(names.units[unit], card.player, fielded[unit], lost[unit], kills[unit])
        for unit, card in enumerate(muster.units)
        if not card.neutral
    )
    outcome = next((event.outcome for event in events if isinstance(event, Ended)), None)
    return Summary(names.armies, told.round, outcome, tuple(told.vp), _objectives(setup, events), units)


def _objectives(setup: Setup, events: Sequence[Event]) -> tuple[Objective, ...]:
    scored: dict[str, list[int]] = {}
    for event in events:
        if isinstance(event, Scored):
            scored.setdefault(event.rule, [0] * len(setup.armies))[event.player] += event.points
    return tuple(Objective(name, tuple(vp)) for name, vp in scored.items())


def _kills(setup: Setup, events: Sequence[Event]) -> Counter[int]:
    muster = muster_of(events)
    teams = [setup.team(card.player) for card in muster.units]
    last_blows = {event.model: event.by for event in events if isinstance(event, Wounded) and not event.left}
    losses = [event for event in events if isinstance(event, Slain)]
    last_blows |= {loss.model: loss.by for loss in losses if muster.models[loss.model].parts}
    slayers = ((last_blows.get(loss.model), loss.model) for loss in losses)
    return Counter(by for by, model in slayers if by is not None and teams[by] != teams[muster.models[model].unit])
