"""The keywords that a roster leaves out, and that its other values give away."""

import re

from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.lists.rosters import rows
from wartable.rulesets.wh40k8.lists.rosters.heraldry import KINDS, Heraldry, with_implied
from wartable.rulesets.wh40k8.lists.rosters.mustering import Recruit
from wartable.rulesets.wh40k8.profiles import Role, Stat

_BLOWS_UP = re.compile(r"explo|crash and burn", re.IGNORECASE)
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


def _guess(model: Recruit, role: str) -> list[Keyword]:
    toughness = rows.model_row(model.profile)[Stat.T]
    if role == Role.FORTIFICATION:
        return [Keyword.BUILDING]
    if any(_BLOWS_UP.search(each.name) for each in model.gear.texts):
        kind = Keyword.VEHICLE
    else:
        kind = Keyword.MONSTER if isinstance(toughness, int) and toughness > _TOUGHEST_INFANTRY else Keyword.INFANTRY
    return [kind, *[Keyword.CHARACTER] * (role == Role.HQ), *[Keyword.FLY] * (role == Role.FLYER)]
