"""The special rules that leave their victims weakened, and the statuses by which they do it."""

from wartable.effects.conditions import unless
from wartable.effects.vocabulary import Effects, Modify, Trigger
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import Fact, Timing
from wartable.rulesets.hh2.vehicles.damage_terms import ARMOURED
from wartable.rulesets.hh2.wound_terms import (
    BLINDED,
    CONCUSSED,
    DAZZLED,
    FRAIL,
    IRRADIATED,
    REELING,
    SHELL_SHOCKED,
    Stage,
    WoundRoutine,
    afflicts,
    of_degree,
)


@special_rule("Blind")
def blind() -> Effects:
    return [afflicts(Stage.HIT, DAZZLED, when=unless(ARMOURED))]


@special_rule(DAZZLED.name)
def dazzled() -> Effects:
    return [Trigger(Timing.END_OF_PHASE, WoundRoutine.TEST_FOR_BLINDNESS)]


@special_rule(BLINDED.name)
def blinded() -> Effects:
    return [Modify(Stat.WS, to=1), Modify(Stat.BS, to=1)]


@special_rule("Concussive")
def concussive(degree: int = 1) -> Effects:
    return [afflicts(Stage.WOUNDED, of_degree(REELING, degree), when=unless(ARMOURED))]


@special_rule(REELING.name)
def reeling(_degree: int) -> Effects:
    return [Trigger(Timing.END_OF_PHASE, WoundRoutine.TEST_FOR_CONCUSSION)]


@special_rule(CONCUSSED.name)
def concussed(degree: int) -> Effects:
    return [Modify(Stat.WS, add=-degree), Trigger(Timing.END_OF_TURN, WoundRoutine.RECOVER_FROM_CONCUSSION)]


@special_rule("Shell Shock")
def shell_shock(penalty: int) -> Effects:
    return [afflicts(Stage.WOUNDED, of_degree(SHELL_SHOCKED, penalty), when=unless(ARMOURED))]


@special_rule(SHELL_SHOCKED.name)
def shell_shocked(penalty: int) -> Effects:
    return [Modify(Stat.LD, add=-penalty, when=Fact.PINNING_TEST)]


@special_rule("Rad-phage")
def rad_phage() -> Effects:
    return [afflicts(Stage.HURT, IRRADIATED, when=unless(ARMOURED, FRAIL))]


@special_rule(IRRADIATED.name)
def irradiated() -> Effects:
    return [Modify(Stat.T, add=-1)]
