"""Abilities that do something at a set time."""

import re

from wartable.dice import Dice
from wartable.effects.conditions import Condition, Not, all_of
from wartable.effects.vocabulary import Effects
from wartable.rulesets.wh40k8.abilities.terms import Circumstance, Explodes, Timed
from wartable.rulesets.wh40k8.deeds import Regain
from wartable.rulesets.wh40k8.phrasebook import split_outside_brackets
from wartable.rulesets.wh40k8.phrases.deed_grammar import DICE, auras_of, read_deeds
from wartable.rulesets.wh40k8.phrases.registry import ABILITIES, phrase
from wartable.rulesets.wh40k8.terms import PHASES, Fact, Timing, in_phase

_EXPLODES = re.compile(rf'([1-6])\+, ({DICE})"?, ({DICE})')
_WHOSE: dict[str, Condition | None] = {"its": Fact.OWN_TURN, "each": None, "the enemy's": Not(Fact.OWN_TURN)}
_MOMENTS: dict[str, tuple[Timing, Condition | None]] = {
    "before the first turn": (Timing.BEFORE_THE_FIRST_TURN, None),
    "start of each round": (Timing.START_OF_ROUND, None),
    "after charging": (Timing.AFTER_CHARGING, None),
    "instead of shooting": (Timing.INSTEAD_OF_SHOOTING, None),
    "when slain": (Timing.SLAIN, None),
    **{
        f"{edge} of {whose} turn": (Timing(f"{edge} of turn"), turn)
        for edge in ("start", "end")
        for whose, turn in _WHOSE.items()
    },
    **{
        f"{edge} of {whose} {phase.title()} phase": (Timing(f"{edge} of phase"), all_of(in_phase(phase), turn))
        for edge in ("start", "end")
        for whose, turn in _WHOSE.items()
        for phase in PHASES
    },
}


def _timed(terms: str, *, optional: bool = True, once: bool = False) -> Effects | None:
    """The effects of 'when: targets: results'."""
    match split_outside_brackets(terms, ":"):
        case [moment, targets, results] if moment in _MOMENTS and (found := read_deeds(targets, results)):
            point, when = _MOMENTS[moment]
            only_heals = all(isinstance(each.outcome, Regain) for deed in found for each in deed.results)
            if only_heals and found[0].aim.is_own:
                when = all_of(when, Circumstance.UNIT_WOUNDED)
            return [Timed(point, tuple(found), optional, once, when=when), *auras_of(found)]
    return None


@phrase("At")
def at(terms: str) -> Effects | None:
    """'when: targets: result': it happens at that time."""
    return _timed(terms, optional=False)


@phrase("May")
def may(terms: str) -> Effects | None:
    """'when: targets: result | result': its player may choose one of the results at that time."""
    return _timed(terms)


@phrase("Once")
def once(terms: str) -> Effects | None:
    """The same as May, once in a battle."""
    return _timed(terms, once=True)


@phrase("Explodes", "Crash and Burn")
def explodes(terms: str) -> Effects | None:
    """'6+, 6", D3': when it is slain, on that roll, each unit within that range suffers so many mortal wounds."""
    match = _EXPLODES.fullmatch(terms)
    return None if match is None else [Explodes(int(match[1]), Dice.parse(match[2]), Dice.parse(match[3]))]


@phrase("Smoke launchers")
def smoke_launchers() -> Effects | None:
    """Once a battle, instead of shooting: -1 to hit it with ranged weapons until its next Shooting phase."""
    return ABILITIES.reads_as(
        "Once (instead of shooting: itself: "
        "gains (Smoke = To be hit (-1), against shooting) until its next Shooting phase)"
    )
