"""Who answers for a team. To the rules it is one player, and each of its commanders decides for their own units."""

from dataclasses import replace
from typing import Any

from wartable.engine.answers import Answer, Fault, Picked
from wartable.engine.battle import Battle
from wartable.engine.decisions import Decision, Intent, Option, Pick, Procedure, ask
from wartable.engine.marks import Note
from wartable.engine.state import Lasts

RULE = "Team Games"
_ACTING = Note("commander who is acting", Lasts.PHASE)


def delegated(battle: Battle, procedure: Procedure[None]) -> Procedure[None]:
    """A procedure whose every Decision names the commander who must answer it."""
    try:
        decision = next(procedure)
        while True:
            decision = procedure.send((yield from _put(battle, decision)))
    except StopIteration:
        return


def _put(battle: Battle, decision: Decision[Any]) -> Procedure[Answer]:
    if isinstance(decision, Pick) and (shares := _shares(battle, decision)):
        return (yield from _take_turns(battle, decision, shares))
    seat = _commander(battle, decision.player, decision.unit)
    return (yield replace(decision, commander=battle.setup.captain(decision.player) if seat is None else seat))


def _commander(battle: Battle, player: int, unit: int | None) -> int | None:
    """The seat that commands a unit, if it came in a team's own army."""
    seat = None if unit is None else battle.setup.seat_of(unit)
    return seat if seat is not None and battle.setup.seats[seat].player == player else None


def _shares(battle: Battle, pick: Pick) -> dict[int, list[int]]:
    """Each commander's options, if a Pick is about which of the team's units acts next."""
    if pick.unit is not None or pick.routine or (pick.least, pick.most) != (1, 1):
        return {}
    shares: dict[int, list[int]] = {}
    for index, option in enumerate(pick.options):
        if option.intent is not Intent.PASS:
            if (seat := _commander(battle, pick.player, option.unit)) is None:
                return {}
            shares.setdefault(seat, []).append(index)
    return shares


def _take_turns(battle: Battle, pick: Pick, shares: dict[int, list[int]]) -> Procedure[Picked]:
    """The commander who acted last goes on, or hands over. Only the last to be asked can pass for the whole team."""
    team = battle.state.players[pick.player]
    acting = _ACTING.of(team) or 0
    seat, *allies = sorted(shares, key=lambda each: (each < acting, each))
    passes = [index for index, option in enumerate(pick.options) if option.intent is Intent.PASS]
    while True:
        offered = shares[seat] if allies else sorted(shares[seat] + passes)
        handing_over = [Option(f"Over to {battle.setup.seats[ally].name}", Intent.PASS) for ally in allies[:1]]
        options = [*(pick.options[index] for index in offered), *handing_over]
        is_idle = bool(allies) and pick.default[0] in passes
        default = offered.index(pick.default[0]) if pick.default[0] in offered else len(offered) * is_idle
        (index,) = (yield from ask(_narrowed(battle, pick, seat, options, default))).options
        if index < len(offered):
            battle.note(team, _ACTING, seat)
            return Picked((offered[index],))
        seat, *allies = allies


def _narrowed(battle: Battle, pick: Pick, seat: int, options: list[Option], default: int) -> Pick:
    def barred(unit: int, target: int | None) -> Fault | None:
        ally = _commander(battle, pick.player, unit)
        if ally is None or ally == seat:
            return pick.barred(unit, target)
        return Fault(RULE, f"it is commanded by {battle.setup.seats[ally].name}")

    return replace(pick, commander=seat, options=options, default=(default,), barred=barred)
