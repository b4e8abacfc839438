"""The keywords and abilities that a roster leaves out, and that its other values give away."""

import re
from collections.abc import Iterator, Sequence

from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.lists.abilities import says
from wartable.rulesets.wh40k8.lists.legality import AS_A_TRAIT, CORE_TRAITS, HAS_A_TRAIT, WARLORD
from wartable.rulesets.wh40k8.lists.rosters import rows
from wartable.rulesets.wh40k8.lists.rosters.gear import Text
from wartable.rulesets.wh40k8.lists.rosters.heraldry import KINDS, Heraldry, with_implied
from wartable.rulesets.wh40k8.lists.rosters.mustering import Recruit
from wartable.rulesets.wh40k8.phrasebook import NAMING, clauses, split_ability
from wartable.rulesets.wh40k8.phrases import ABILITIES
from wartable.rulesets.wh40k8.profiles import Role, Stat

_BLOWS_UP = re.compile(r"explo|crash and burn", re.IGNORECASE)
_OF_A_TRAIT = re.compile(r"(?<!\bis )\b(?:this|your|the) warlord\b", re.IGNORECASE)
_TOUGHEST_INFANTRY = 5


def completed(own: Heraldry, model: Recruit, role: str, usual_factions: tuple[str, ...], notes: list[str]) -> Heraldry:
    """A model's keywords, with those that it must have. Any that are a guess are told of in `notes`."""
    kinds = {each.kind for each in model.gear.texts}
    added = [word for word in (Keyword.PSYKER, Keyword.TRANSPORT) if word.capitalize() in kinds and not own.has(word)]
    if not any(map(own.has, (*KINDS, Keyword.BUILDING))):
        guessed = [word for word in _guess(model, role) if not own.has(word)]
        notes.append(f"The roster does not say what {model.name} is. It is taken to be: {', '.join(guessed)}.")
        added += guessed
    factions = with_implied(own.factions or usual_factions)
    return Heraldry((*own.keywords, *(word.capitalize() for word in added)), factions)


def unprinted_abilities(model: Recruit, rules: Sequence[str]) -> list[str]:
    """What a model has besides the abilities that were read from its texts."""
    return [*_as_a_warlord(model, rules), *["Smite"] * _is_said_to_know("smite", model)]


def _as_a_warlord(model: Recruit, rules: Sequence[str]) -> Iterator[str]:
    if WARLORD in model.gear.categories or says(rules, WARLORD):
        yield WARLORD
        if any(map(_is_a_trait, model.gear.texts)) and not any(says(rules, trait) for trait in CORE_TRAITS):
            yield HAS_A_TRAIT


def marked_if_a_trait(text: Text, written: str) -> str:
    """An ability that was read from a text. A codex's Warlord Trait is marked, so that another can take its place."""
    if not _is_a_trait(text) or NAMING not in written or not ABILITIES.is_understood(written):
        return written
    reading = "; ".join(", ".join((*clause, AS_A_TRAIT)) for clause in clauses(written))
    return f"{split_ability(written).name}{NAMING}{reading}"


def _is_a_trait(text: Text) -> bool:
    return text.kind == "Warlord Trait" or bool(_OF_A_TRAIT.search(text.text))


def _is_said_to_know(power: str, model: Recruit) -> bool:
    """Whether a psyker's profile says that it knows a power, and the roster does not print that power."""
    known = " ".join(value for each in model.gear.texts if each.kind == "Psyker" for _, value in each.columns)
    return power in known.casefold() and not any(power in each.name.casefold() for each in model.gear.texts)


def _guess(model: Recruit, role: str) -> list[Keyword]:
    toughness = rows.model_row(model.profile)[Stat.T]
    if role == Role.FORTIFICATION:
        return [Keyword.BUILDING]
    if any(_BLOWS_UP.search(each.name) for each in model.gear.texts):
        kind = Keyword.VEHICLE
    else:
        kind = Keyword.MONSTER if isinstance(toughness, int) and toughness > _TOUGHEST_INFANTRY else Keyword.INFANTRY
    return [kind, *[Keyword.CHARACTER] * (role == Role.HQ), *[Keyword.FLY] * (role == Role.FLYER)]
