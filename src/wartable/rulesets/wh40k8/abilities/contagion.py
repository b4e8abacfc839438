"""Nurgle's Gift."""

from wartable.dice import D6
from wartable.engine.decisions import Procedure
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.wh40k8 import rolls
from wartable.rulesets.wh40k8.abilities.provisos import ABILITY
from wartable.rulesets.wh40k8.abilities.surroundings import fits, units_around
from wartable.rulesets.wh40k8.abilities.terms import Contagion
from wartable.rulesets.wh40k8.attacks.forecasts import mortal_harm
from wartable.rulesets.wh40k8.attacks.wounds import inflict_mortal_wounds
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.routines import routine
from wartable.rulesets.wh40k8.terms import ENGAGEMENT_RANGE
from wartable.table.measure import within

_EXPOSED = Note("has been rolled for by", Lasts.TURN)


@routine(Contagion)
def _spread(battle: Battle40k, model: int, contagion: Contagion, rule: str) -> Procedure[None]:
    """Each enemy unit is rolled for once, however many carriers and bearers are near it."""
    unit = battle.unit_of(model)
    carriers = [
        each
        for friend in units_around(battle, unit, contagion.inches, enemy=False)
        for each in friend.models
        if fits(battle, each, contagion.carriers)
        if contagion.whole_units or within(battle.field.distance([model], [each]), contagion.inches)
    ]

    def expose(enemy: Unit) -> Procedure[None]:
        battle.note(enemy, _EXPOSED.about(rule))
        face = yield from rolls.roll(
            battle, unit, D6, ABILITY, rule=rule, worth=lambda it: mortal_harm(battle, enemy, 1) * (it >= contagion.on)
        )
        if face >= contagion.on:
            yield from inflict_mortal_wounds(battle, enemy, 1, rule=rule, by=unit)

    for other in battle.units_within(carriers, ENGAGEMENT_RANGE) if carriers else ():
        if battle.are_enemies(unit.player, other.player) and other.models and not _EXPOSED.about(rule).on(other):
            yield from expose(other)
