"""What the Analyst says of a unit's abilities: its auras, its Smite, and how it bears itself in a battle."""

from collections.abc import Sequence
from functools import lru_cache

from wartable.effects.conditions import facts_in, holds
from wartable.effects.vocabulary import ATTACK, DEFENCE, Aura
from wartable.engine.analyst import Bearing, RangeBand, harm_at
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.attacks.forecasts import mortal_harm, worth
from wartable.rulesets.wh40k8.attacks.terms import AttackTiming
from wartable.rulesets.wh40k8.battle import IN_GENERAL, Battle40k
from wartable.rulesets.wh40k8.deeds import MortalWounds
from wartable.rulesets.wh40k8.keywords import Keyword, bearer_is
from wartable.rulesets.wh40k8.phrases import ABILITIES
from wartable.rulesets.wh40k8.profiles import ModelProfile, Stat
from wartable.rulesets.wh40k8.psychic.terms import Power
from wartable.rulesets.wh40k8.shooting.targeting import is_sheltered_character
from wartable.rulesets.wh40k8.shooting.terms import Firing
from wartable.rulesets.wh40k8.terms import Act

_MAJOR, _MINOR = 0.04, 0.005
"""The shares of a unit's worth that an aura is taken to gain it in a turn: one that bears on attacks, and any other."""
_TELLING = ATTACK, DEFENCE, Stat.S, Stat.T, Stat.A, Stat.WS, Stat.BS
_SMITES = 0.65
"""The chance that Smite is manifested, is not denied, and strikes the unit that was meant."""


def bearing(battle: Battle40k, unit: Unit) -> Bearing:
    """How a unit's keywords and abilities bear on where it should stand, and when it should act."""
    derived = battle.derived[unit.id]
    if (known := derived.get(bearing)) is None:
        kinds = battle.kinds(unit)
        guns = [(model, mode) for model in kinds for it in battle.profiles[model].weapons for mode in it.ranged_modes]
        known = derived[bearing] = Bearing(
            hides=is_sheltered_character(battle, unit),
            picks_out=any(battle.allows(model, Firing.AT_CHARACTERS, IN_GENERAL, mode) for model, mode in guns),
            inspires=any(_auras(battle.profiles[model]) for model in kinds),
            spots=any(battle.effects(model, mode).at(AttackTiming.HIT) for model, mode in guns),
            slips_away=battle.has(unit, Keyword.FLY)
            or bool(battle.allows(unit, Firing.AFTER_FALLING_BACK, IN_GENERAL)),
            outranks=bool(battle.allows(unit, Act.SECURE_OBJECTIVES, IN_GENERAL)),
        )
    return known


def support(battle: Battle40k, unit: Unit, friend: Unit) -> list[RangeBand]:
    """A rule of thumb for each aura whose keywords a friend has."""
    theirs = battle.profiles[next(iter(battle.kinds(friend)))]
    auras = dict.fromkeys(aura for model in battle.kinds(unit) for aura in _auras(battle.profiles[model]))
    return [
        RangeBand(aura.inches, (_MAJOR if aura.gives.timing in _TELLING else _MINOR) * worth(battle, friend))
        for aura in auras
        if _reaches(aura, theirs)
    ]


def smite(battle: Battle40k, unit: Unit) -> tuple[float, float] | None:
    """The range of a unit's Smite and the mortal wounds to be expected of it; None if it has none."""
    derived = battle.derived[unit.id]
    if smite not in derived:
        effects = (each.effect for model in battle.kinds(unit) for each in battle.in_force(model, Power.at, IN_GENERAL))
        smites = [each for each in effects if isinstance(each, Power) and each.is_smite]
        deeds = [each.deed for each in sorted(smites, key=lambda each: not each.is_variant)]
        outcomes = ((deed.aim.inches, result.outcome) for deed in deeds for result in deed.results)
        found = ((far.mean, _SMITES * it.dice.mean) for far, it in outcomes if far and isinstance(it, MortalWounds))
        derived[smite] = next(found, None)
    known: tuple[float, float] | None = derived[smite]
    return known


def with_smite(battle: Battle40k, unit: Unit, target: Unit, guns: Sequence[RangeBand]) -> Sequence[RangeBand]:
    """A unit's firepower, with its Smite added."""
    if (known := smite(battle, unit)) is None or not target.models:
        return guns
    reach, more, most = known[0], mortal_harm(battle, target, known[1]), worth(battle, target)
    edges = sorted({reach, *(band.inches for band in guns)})
    return tuple(RangeBand(inches, min(most, harm_at(guns, inches) + more * (inches <= reach))) for inches in edges)


@lru_cache(maxsize=4096)
def _auras(profile: ModelProfile) -> list[Aura]:
    effects = (each.effect for written in profile.rules for each in ABILITIES.effects(written))
    return [each for each in effects if isinstance(each, Aura) and not each.enemy]


@lru_cache(maxsize=16_384)
def _reaches(aura: Aura, profile: ModelProfile) -> bool:
    """Whether a model has the keywords for an aura. All else that the aura asks for is taken to hold."""
    keywords = {fact for fact in facts_in(aura.gives.when) if str(fact).startswith(bearer_is(""))}
    return holds(aura.gives.when, lambda fact: fact in profile.as_bearer or fact not in keywords)
