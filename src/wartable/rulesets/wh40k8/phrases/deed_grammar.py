"""Reads the targets and results of a power or a timed ability. Each function gives None for what it cannot read."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from wartable.dice import Dice
from wartable.effects.conditions import all_of
from wartable.effects.vocabulary import Aura, Effects
from wartable.engine.state import Lasts
from wartable.rulesets.wh40k8 import deeds
from wartable.rulesets.wh40k8.abilities.terms import near_a_boon
from wartable.rulesets.wh40k8.deeds import Aim, Boon, Choice, Deed, Outcome, Proviso, Result
from wartable.rulesets.wh40k8.phrasebook import split_ability, split_outside_brackets
from wartable.rulesets.wh40k8.phrases.qualifiers import having
from wartable.rulesets.wh40k8.phrases.registry import ABILITIES
from wartable.rulesets.wh40k8.profiles import Stat
from wartable.rulesets.wh40k8.terms import PHASES, Phase

DICE = r"(?:[1-9]?D[36](?:\+\d)?|\d{1,2})"
_AIM = re.compile(
    r"(?P<choice>another|any|an?|the closest|each enemy unit on a line to an?|each other|each) (?P<visible>visible )?"
    r"(?:(?P<side>friendly|enemy) )?(?:\[(?P<keywords>.+)\] )?(?P<kind>unit|model)s?"
    rf'(?: within (?P<inches>{DICE})")?'
)
_DURATIONS: dict[str, tuple[Lasts, Phase | None]] = {
    "this phase": (Lasts.PHASE, None),
    "this turn": (Lasts.TURN, None),
    "for the battle": (Lasts.BATTLE, None),
    "until its next turn": (Lasts.BATTLE, Phase.MOVEMENT),
    **{f"until its next {phase.title()} phase": (Lasts.BATTLE, phase) for phase in PHASES},
}
_OUTCOMES: dict[str, Callable[..., Outcome | None]] = {
    rf"({DICE}) mortal wounds?": lambda dice: deeds.MortalWounds(Dice.parse(dice)),
    rf"regains ({DICE}) wounds?": lambda dice: deeds.Regain(Dice.parse(dice)),
    r'is set up again (\d{1,2})" from the enemy': lambda inches: deeds.Redeploy(int(inches)),
    rf'moves ({DICE})"': lambda inches: deeds.Move(Dice.parse(inches)),
    "Advances at once": lambda: deeds.Move(None),
    "fights at once": deeds.Fight,
    rf"gains \((.+)\) ({'|'.join(_DURATIONS)})": lambda written, duration: (
        Boon(written, *_DURATIONS[duration]) if ABILITIES.is_applied(written) else None
    ),
}
_PROVISOS: dict[str, Callable[..., Proviso]] = {
    r"on ([1-6])\+": lambda least: deeds.Face(int(least), 6),
    r"on ([1-6])(?:-([1-6]))?": lambda least, most: deeds.Face(int(least), int(most or least)),
    r"on ([2-6])\+ for each of (its|our) models": lambda least, whose: deeds.Handful(int(least), ours=whose == "our"),
    r"on ([2-6])\+ for each of (\d{1,2}) dice": lambda least, count: deeds.Handful(int(least), int(count)),
    rf"(if|for each point by which) ({DICE}) beats its (T|Ld|S)": lambda how, dice, stat: deeds.Beats(
        Dice.parse(dice), Stat(stat), each_point=how != "if"
    ),
    r"if it (loses|draws) a duel of Ld": lambda how: deeds.Duel(draw=how == "draws"),
    r"on more than (\d{1,2})": lambda over: deeds.Strongly(int(over), was=True),
    r"on (\d{1,2}) or less": lambda over: deeds.Strongly(int(over), was=False),
}


def read_deeds(targets: str, alternatives: str) -> list[Deed] | None:
    """A deed for each of some results that are parted by bars."""
    aim, found = _aim(targets), []
    for text in split_outside_brackets(alternatives, "|"):
        results = [_result(each) for each in split_outside_brackets(text, " and ")]
        if aim is None or None in results:
            return None
        found.append(_named(Deed(aim, tuple(filter(None, results)), text)))
    return found if found[0].aim.is_own or not auras_of(found) else None


def auras_of(found: list[Deed]) -> Effects:
    """The auras that some deeds can give to their doer. A battle must know of every aura from its start."""
    auras: Effects = []
    for boon in (each.outcome for deed in found for each in deed.results if isinstance(each.outcome, Boon)):
        for each in ABILITIES.effects(boon.written):
            if isinstance(aura := each.effect, Aura):
                is_given = near_a_boon(aura.inches, split_ability(boon.written).reading, enemy=aura.enemy)
                auras.append(replace(aura, gives=replace(aura.gives, when=all_of(is_given, aura.gives.when))))
    return auras


def _aim(written: str) -> Aim | None:
    if written in (Choice.ITSELF, Choice.ITS_UNIT):
        return Aim(Choice(written), models=written == Choice.ITSELF)
    if (match := _AIM.fullmatch(written)) is None:
        return None
    words = match["choice"]
    choice = next(
        (each for each in (Choice.LINE, Choice.CLOSEST, Choice.EACH, Choice.ANY) if words.startswith(each)), Choice.ONE
    )
    return Aim(
        choice,
        match["side"] == "enemy" if match["side"] else None,
        having(match["keywords"]) if match["keywords"] else None,
        Dice.parse(match["inches"]) if match["inches"] else None,
        models=match["kind"] == "model",
        visible=bool(match["visible"]),
        other=words.endswith("other"),
    )


def _result(written: str) -> Result | None:
    for pattern, outcome_from in _OUTCOMES.items():
        if (match := re.match(pattern, written)) and (outcome := outcome_from(*match.groups())):
            if not (rest := written[match.end() :].strip()):
                return Result(outcome)
            read = (make(*it.groups()) for each, make in _PROVISOS.items() if (it := re.fullmatch(each, rest)))
            return next((Result(outcome, proviso) for proviso in read), None)
    return None


def _named(deed: Deed) -> Deed:
    boons = [split_ability(each.outcome.written) for each in deed.results if isinstance(each.outcome, Boon)]
    return next((replace(deed, text=name) for name, reading in boons if name != reading), deed)
