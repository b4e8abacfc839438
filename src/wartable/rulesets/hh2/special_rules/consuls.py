"""The rules that come with a Consul's office."""

from wartable.effects.conditions import all_of
from wartable.effects.vocabulary import Effects, Grant, Reroll, Roll, Trigger, Which
from wartable.rulesets.hh2.attack_terms import target_has, weapon_has
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import Fact, Timing
from wartable.rulesets.hh2.wargear_terms import DEATH_MARK, SHOWN_THE_FLAWS, GearRoutine


@special_rule("Art of Destruction")
def art_of_destruction() -> Effects:
    return [Trigger(Timing.START_OF_PHASE, GearRoutine.SHOW_THE_FLAWS)]


@special_rule(SHOWN_THE_FLAWS.name)
def shown_the_flaws() -> Effects:
    return [Grant("Sunder")]


@special_rule("Marked for Death")
def marked_for_death() -> Effects:
    return [
        Trigger(Timing.START_OF_TURN, GearRoutine.MARK_FOR_DEATH),
        Reroll(Roll.WOUND, Which.ONES, when=target_has(DEATH_MARK.name)),
    ]


@special_rule("Master Sniper")
def master_sniper() -> Effects:
    sniping = all_of(Fact.SHOOTING, weapon_has("Sniper"))
    return [Grant("Rending (2+)", when=sniping), Grant("Shell Shock (1)", when=sniping)]


@special_rule("Rally the Legion")
def rally_the_legion() -> Effects:
    return [Trigger(Timing.START_OF_TURN, GearRoutine.RALLY)]
