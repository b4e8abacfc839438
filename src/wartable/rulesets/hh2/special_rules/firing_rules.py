"""The special rules that change what a model may fire, at whom, and where its markers go."""

from wartable.effects.vocabulary import Allow, Effects, Forbid, Grant, Ignore, Modify, Scope, Trait, Trigger
from wartable.rulesets.hh2.mortalis.fire_terms import TREACHEROUS_FOOTING
from wartable.rulesets.hh2.shooting.terms import (
    FOR_GOOD,
    NIGHT_VISION,
    SPOILT_GROUND,
    FiringAct,
    FiringQuantity,
    FiringRoutine,
)
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import NIGHT, Act, Quantity, Timing

CRAWL = 2


@special_rule("One Use/One Shot", "One Use", "One Shot")
def one_shot() -> Effects:
    return [Forbid(FiringAct.FIRE_AGAIN)]


@special_rule("Combi-weapon")
def combi_weapon() -> Effects:
    return [Allow(FiringAct.FIRE_BOTH_BARRELS)]


@special_rule("Split Fire")
def split_fire() -> Effects:
    return [Allow(FiringAct.SPLIT_FIRE)]


@special_rule("Guided Fire")
def guided_fire() -> Effects:
    return [Allow(FiringAct.FIRE_UNSEEN), Allow(FiringAct.STRIKE_THE_SIDE)]


@special_rule("Barrage")
def barrage() -> Effects:
    return [Allow(FiringAct.FIRE_A_BARRAGE), Allow(FiringAct.FIRE_UNSEEN), Allow(FiringAct.STRIKE_THE_SIDE)]


@special_rule("Apocalyptic Barrage")
def apocalyptic_barrage(strikes: int = 0) -> Effects:
    effects: Effects = [Grant("Barrage"), Grant('Blast (5")'), Allow(FiringAct.SATURATE)]
    return [*effects, Modify(Quantity.SHOTS, to=strikes)] if strikes else effects


@special_rule("Apocalyptic Mega-blast")
def apocalyptic_mega_blast() -> Effects:
    """The Strength and AP of each zone are read with the weapon's profile."""
    return [Grant('Blast (10")'), Allow(FiringAct.STRIKE_THE_SIDE), Allow(FiringAct.STRIKE_FROM_THE_CENTRE)]


@special_rule("Torrent")
def torrent(inches: int) -> Effects:
    return [Modify(FiringQuantity.TORRENT, to=inches)]


@special_rule("Dragon's Breath")
def dragons_breath() -> Effects:
    return [Allow(FiringAct.RAISE_A_GREATER_WALL)]


@special_rule("Crawling Fire")
def crawling_fire() -> Effects:
    return [Modify(FiringQuantity.CRAWL, to=CRAWL)]


@special_rule("Lingering Death")
def lingering_death() -> Effects:
    return [Modify(FiringQuantity.GROUND_SPOILT, to=FOR_GOOD), Allow(FiringAct.SPARE_VEHICLES)]


@special_rule(SPOILT_GROUND.name)
def spoilt_ground() -> Effects:
    return [Trigger(Timing.END_OF_TURN, FiringRoutine.CLEAR_THE_GROUND)]


@special_rule(NIGHT_VISION)
def night_vision() -> Effects:
    return [Ignore(NIGHT.name, scope=Scope.ANY), Trait(NIGHT_VISION, scope=Scope.ANY), Ignore(TREACHEROUS_FOOTING)]


@special_rule("Slow and Purposeful")
def slow_and_purposeful() -> Effects:
    return [*(Forbid(act, scope=Scope.ANY) for act in (Act.RUN, Act.SWEEP, Act.REACT)), Grant("Relentless")]
