"""Looks past Picks that throw no dice, so that a player can try a unit's options and be bound by none."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple, TypeAlias

from msgspec import Meta

from wartable.engine.answers import Picked
from wartable.engine.decisions import Intent, Pick
from wartable.engine.events import Rolled
from wartable.engine.views import View
from wartable.errors import BadInputError

PREPARATIONS = frozenset({Intent.ACTIVATE, Intent.MOVE, Intent.RUN, Intent.DISEMBARK})
"""The options that only lead up to a deed."""

LeadUp: TypeAlias = Annotated[tuple[int, ...], Meta(max_length=4)]
"""Options, one in each of the Picks that lead to a Decision."""


class Foresight(NamedTuple):
    """Where some Picks lead."""

    view: View | None
    """A window on an imagined game at the unit's next Decision; None if dice or others' choices come first."""
    idle: bool = False
    """Whether the unit would be asked nothing, and would do nothing."""


def foresee(view: View, picks: Sequence[int]) -> Foresight:
    """What comes of picking these options, one in each Pick. It is played on fresh dice and guessed secrets."""
    if not picks:
        return Foresight(view)
    game = view.imagine(view.decisions)
    if not (game.decision and view.decision and game.decision.fingerprint == view.decision.fingerprint):
        return Foresight(None)
    told = len(game.events)
    for pick in picks:
        asked = game.decision
        if not isinstance(asked, Pick) or pick not in range(len(asked.options)):
            raise BadInputError(f"There is no option {pick} to pick.")
        game.answer(Picked((pick,)))
        then, since = game.decision, game.events[told:]
        if then is None or then.player != view.player or then.unit is None or then.unit != asked.options[pick].unit:
            return Foresight(None, idle=not since and isinstance(then, Pick) and then.rule == asked.rule)
        if game.battle.thrown or any(isinstance(event, Rolled) for event in since):
            return Foresight(None)
    return Foresight(game.view(view.player))


def view_after(view: View, picks: Sequence[int]) -> View:
    """The same, for Picks that must lead straight to another Decision of their unit's."""
    if (ahead := foresee(view, picks).view) is None:
        raise BadInputError("What follows those options cannot be known until they are picked.")
    return ahead
