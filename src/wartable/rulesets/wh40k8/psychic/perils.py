"""Perils of the Warp."""

from collections.abc import Sequence
from typing import ClassVar

from wartable.dice import D3
from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.rulesets.wh40k8 import rolls
from wartable.rulesets.wh40k8.abilities.doing import MORTAL_WOUNDS
from wartable.rulesets.wh40k8.abilities.explosions import blast, caught
from wartable.rulesets.wh40k8.attacks.forecasts import mortal_harm
from wartable.rulesets.wh40k8.attacks.wounds import inflict_mortal_wounds
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.mission import mission_of
from wartable.rulesets.wh40k8.missions.mission_rule import MissionRule
from wartable.rulesets.wh40k8.psychic.psykers import Psyker
from wartable.rulesets.wh40k8.psychic.terms import PERILS, Gift

_BURST = 6


class Perils(MissionRule):
    """The usual ones. A mission that has one of these among its rules has that in their place."""

    name: ClassVar[str] = PERILS
    doubles: ClassVar[tuple[int, ...]] = 1, 6
    follow_the_power: ClassVar[bool] = False
    """Whether they wait until the power has been resolved."""

    def come_of(self, psyker: Psyker, faces: Sequence[int]) -> bool:
        """Whether the dice of a Psychic test bring them."""
        is_a_double = faces[0] == faces[1] and faces[0] in self.doubles
        return is_a_double and not psyker.battle.allows(psyker.models[0], Gift.NO_PERILS)

    def expected_loss(self, psyker: Psyker) -> float:
        """What suffering them costs, in points' worth."""
        return mortal_harm(psyker.battle, psyker.unit, D3.mean)

    def suffer(self, psyker: Psyker, power: str) -> Procedure[bool]:  # noqa: ARG002
        """Whether a psyker who has attempted a power survives them."""
        psyker.battle.tell(Noted(f"suffers {PERILS}", psyker.unit.id, rule=PERILS))
        return (yield from overload(psyker, PERILS, "whose power fails and"))


def perils_in(battle: Battle40k) -> Perils:
    """Those of a battle."""
    return next(iter(mission_of(battle).parts(Perils)), Perils())


def overload(psyker: Psyker, rule: str, cause: str) -> Procedure[bool]:
    """Whether a psyker survives D3 mortal wounds. If not, all who are near suffer too, by a `cause` put in words."""
    battle, unit = psyker.battle, psyker.unit
    near = caught(battle, psyker.models[0], _BURST)
    count = yield from rolls.roll(
        battle, unit, D3, MORTAL_WOUNDS, rule=rule, worth=lambda total: -mortal_harm(battle, unit, total)
    )
    yield from wound_the_psyker(psyker, count, rule)
    if psyker.stands:
        return True
    battle.tell(Noted(f'loses its psyker, {cause} wounds each unit within {_BURST}"', unit.id, rule=rule))
    yield from blast(battle, unit, near, D3, rule)
    return False


def wound_the_psyker(psyker: Psyker, count: int, rule: str) -> Procedure[None]:
    """Mortal wounds from the warp. One that leads a squad is wounded first, and the squad takes what is left."""
    battle, unit, facts = psyker.battle, psyker.unit, frozenset({PERILS})
    while count and len(psyker.models) == 1 < len(unit.models) and psyker.stands:
        yield from inflict_mortal_wounds(battle, unit, 1, rule=rule, facts=facts, model=psyker.models[0])
        count -= 1
    if count and unit.models:
        yield from inflict_mortal_wounds(battle, unit, count, rule=rule, facts=facts)
