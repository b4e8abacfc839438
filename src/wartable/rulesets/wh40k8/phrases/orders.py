"""The orders that the Astra Militarum's officers give."""

import re

from msgspec.structs import replace

from wartable.effects.conditions import all_of
from wartable.effects.vocabulary import Allow, Effects, Modify
from wartable.rulesets.wh40k8.abilities.terms import Command, Timed
from wartable.rulesets.wh40k8.phrases.attacks import ROLLS_NEEDED
from wartable.rulesets.wh40k8.phrases.deed_grammar import read_deeds
from wartable.rulesets.wh40k8.phrases.registry import phrase
from wartable.rulesets.wh40k8.terms import Fact, Phase, Timing, in_phase

_BOONS = {
    "First Rank, Fire! Second Rank, Fire!": "Extra shots (1), with the weapon (Lasgun); "
    "Extra shots (1), with the weapon (Hot-shot lasgun)",
    "Take Aim!": "Re-roll hits (1)",
    "Bring it Down!": "Re-roll wounds (1)",
    "Forwards, for the Emperor!": "Shoots after Advancing, if it advanced",
    "Get back in the Fight!": "Shoots after Falling Back, if it fell back",
}
_ORDERS = {
    **{name: f"gains ({name} = {boon}) this phase" for name, boon in _BOONS.items()},
    "Move! Move! Move!": "gains (Move! Move! Move! = Cannot shoot; Cannot charge) this turn and Advances at once",
    "Fix Bayonets!": "fights at once",
}


@phrase("Orders", "Voice of Command")
def orders(terms: str = "1") -> Effects | None:
    """'2' or '2: [CADIAN]': so many of the seven orders a turn, each to a different INFANTRY unit within 6"."""
    if (match := re.fullmatch(r"([1-9])(?:: \[(.+)\])?", terms)) is None:
        return None
    whom = f'a friendly [INFANTRY + {match[2] or "ASTRA MILITARUM"}] unit within 6"'
    deeds = tuple(
        replace(deed, aim=replace(deed.aim, is_an_order=True), text=name)
        for name, results in _ORDERS.items()
        for deed in read_deeds(whom, results) or ()
    )
    when = all_of(in_phase(Phase.SHOOTING), Fact.OWN_TURN)
    return [Timed(Timing.START_OF_PHASE, deeds, optional=True, times=int(match[1]), when=when)] if deeds else None


@phrase("Vox-caster")
def vox_caster() -> Effects:
    """An officer within 3" of its unit can give orders to units within 18" that have one too."""
    return [Allow(Command.VOX)]


@phrase("Obeys orders on")
def obeys_orders_on(on: int) -> Effects | None:
    """On a lower roll an order does nothing, and the unit can be given no other in that turn."""
    return [Modify(Command.OBEYED_ON, to=on)] if on in ROLLS_NEEDED else None
