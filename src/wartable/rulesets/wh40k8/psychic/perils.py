"""Perils of the Warp."""

from collections.abc import Sequence

from wartable.dice import D3
from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.rulesets.wh40k8 import rolls
from wartable.rulesets.wh40k8.abilities.doing import MORTAL_WOUNDS
from wartable.rulesets.wh40k8.abilities.explosions import blast, caught
from wartable.rulesets.wh40k8.attacks.forecasts import mortal_harm
from wartable.rulesets.wh40k8.attacks.wounds import inflict_mortal_wounds
from wartable.rulesets.wh40k8.psychic.psykers import Psyker
from wartable.rulesets.wh40k8.psychic.terms import PERILS, Gift

_DOUBLES = (1, 1), (6, 6)
_BURST = 6


def is_perilous(psyker: Psyker, faces: Sequence[int]) -> bool:
    """Whether the dice of a Psychic test bring Perils."""
    return tuple(faces) in _DOUBLES and not psyker.battle.allows(psyker.models[0], Gift.NO_PERILS)


def expected_loss(psyker: Psyker) -> float:
    """What suffering them costs, in points' worth."""
    return mortal_harm(psyker.battle, psyker.unit, D3.mean)


def suffer_perils(psyker: Psyker) -> Procedure[bool]:
    """Whether a psyker survives them. One that leads a squad is wounded first, and the squad takes what is left."""
    battle, unit, facts = psyker.battle, psyker.unit, frozenset({PERILS})
    battle.tell(Noted(f"suffers {PERILS}", unit.id, rule=PERILS))
    near = caught(battle, psyker.models[0], _BURST)
    left = yield from rolls.roll(
        battle, unit, D3, MORTAL_WOUNDS, rule=PERILS, worth=lambda total: -mortal_harm(battle, unit, total)
    )
    while left and len(psyker.models) == 1 < len(unit.models) and psyker.models[0] in unit.models:
        yield from inflict_mortal_wounds(battle, unit, 1, rule=PERILS, facts=facts, model=psyker.models[0])
        left -= 1
    if left and unit.models:
        yield from inflict_mortal_wounds(battle, unit, left, rule=PERILS, facts=facts)
    if any(model in unit.models for model in psyker.models):
        return True
    battle.tell(
        Noted(f'loses its psyker, whose power fails and wounds each unit within {_BURST}"', unit.id, rule=PERILS)
    )
    yield from blast(battle, unit, near, D3, PERILS)
    return False
