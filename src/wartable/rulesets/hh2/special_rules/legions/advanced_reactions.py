"""Each Legion's Advanced Reaction, and what the statuses that they give do."""

from wartable.effects.conditions import all_of, any_of, unless
from wartable.effects.vocabulary import (
    ATTACK,
    Allow,
    Aura,
    Backfire,
    Effects,
    Forbid,
    Grant,
    Ignore,
    Modify,
    Save,
    Trigger,
)
from wartable.engine.marks import Status
from wartable.rulesets.hh2.assault.terms import AssaultAct, AssaultFact
from wartable.rulesets.hh2.attack_terms import weapon_has
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.shooting.terms import FiringTiming
from wartable.rulesets.hh2.special_rules.courage import FEAR_REACH
from wartable.rulesets.hh2.special_rules.legions import terms
from wartable.rulesets.hh2.special_rules.legions.terms import Legion, LegionFact, LegionRoutine, Riposte
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import INVULNERABLE, Act, Fact, Quantity, Timing

RIPOSTES = {
    Legion.DARK_ANGELS: (Timing.CHARGED, Riposte.ANGELS_OF_DEATH),
    Legion.EMPERORS_CHILDREN: (Timing.CHARGED, Riposte.PERFECT_COUNTER),
    Legion.IRON_WARRIORS: (Timing.SHOT_AT, Riposte.BITTER_FURY),
    Legion.WHITE_SCARS: (Timing.ENEMY_MOVED, Riposte.CHASING_THE_WIND),
    Legion.SPACE_WOLVES: (Timing.ENEMY_MOVED, Riposte.NO_PREY_ESCAPES),
    Legion.IMPERIAL_FISTS: (Timing.ENEMY_MOVED, Riposte.BEST_DEFENCE),
    Legion.NIGHT_LORDS: (Timing.CHARGED, Riposte.BETTER_PART_OF_VALOUR),
    Legion.BLOOD_ANGELS: (Timing.SHOT_AT, Riposte.WRATH_OF_ANGELS),
    Legion.IRON_HANDS: (Timing.CHARGED, Riposte.GORGONS_SPITE),
    Legion.WORLD_EATERS: (Timing.SHOT_AT, Riposte.SAVAGE_TIDE),
    Legion.ULTRAMARINES: (Timing.SHOT_AT, Riposte.UNITY_OF_PURPOSE),
    Legion.DEATH_GUARD: (Timing.SHOT_AT, Riposte.REMORSELESS_ADVANCE),
    Legion.THOUSAND_SONS: (Timing.SHOT_AT, Riposte.FORTRESS_OF_THE_MIND),
    Legion.SONS_OF_HORUS: (Timing.SHOT_AT, Riposte.DEATH_DEALERS),
    Legion.WORD_BEARERS: (Timing.SHOT_AT, Riposte.GLORIOUS_MARTYRDOM),
    Legion.SALAMANDERS: (Timing.CHARGED, Riposte.DUTY_IS_SACRIFICE),
    Legion.RAVEN_GUARD: (Timing.SHOT_AT, Riposte.FADE_TO_BLACK),
    Legion.ALPHA_LEGION: (Timing.SHOT_AT, Riposte.SMOKE_AND_MIRRORS),
}


def reaction_of(legion: Legion) -> Effects:
    """What gives a Legion its Advanced Reaction."""
    return [Grant(RIPOSTES[legion][1].value)]


def _declare_reaction(legion: Legion) -> None:
    name = RIPOSTES[legion][1]
    numbered = [f"I: {legion} Advanced Reaction"] if legion is Legion.DARK_ANGELS else []

    @special_rule(name.value, f"{legion} Advanced Reaction", *numbered)
    def offer() -> Effects:
        return [Trigger(*RIPOSTES[legion])]


for _legion in RIPOSTES:
    _declare_reaction(_legion)


@special_rule(terms.DREAD)
def dread() -> Effects:
    """It adds to any Fear that an enemy already feels only as much as makes up the greater of the two."""
    tested = any_of(Fact.MORALE_CHECK, Fact.PINNING_TEST, Fact.REGROUP_TEST)
    return [
        Aura(FEAR_REACH, Modify(Stat.LD, add=-more, when=all_of(tested, terms.dread_beyond_fear(more))), enemy=True)
        for more in range(1, terms.MOST_FEAR + 1)
    ]


_TWICE_THE_SHOTS = Modify(Quantity.SHOTS, times=2)
_RUNS_HOT = weapon_has("Gets Hot")
_SACRIFICE = all_of(AssaultFact.WAS_CHARGED, LegionFact.INFANTRY)
_STATUSES: dict[Status, Effects] = {
    terms.DEALING_DEATH: [Modify(Stat.BS, add=1)],
    terms.FURIOUS_VOLLEY: [
        _TWICE_THE_SHOTS,
        Ignore("Gets Hot", only=ATTACK),
        Backfire(1, when=unless(_RUNS_HOT)),
        Backfire(2, when=_RUNS_HOT),
    ],
    terms.SPITEFUL_VOLLEY: [_TWICE_THE_SHOTS, Ignore("Fury of the Legion"), Backfire(1, when=unless(_RUNS_HOT))],
    terms.DYING_ON_THEIR_FEET: [Allow(Act.LINGER)],
    terms.CAUGHT_OFF_GUARD: [Forbid(Act.REACT)],
    terms.WRATHFUL: [Grant("Shrouded (5+)")],
    terms.SAVAGE: [Grant("Feel No Pain (5+)")],
    terms.UNFEELING: [Grant("Feel No Pain (4+)")],
    terms.UNSHAKEN: [
        Allow(Act.PASS_MORALE_CHECKS),
        Allow(Act.PASS_PINNING_TESTS, when=unless(LegionFact.SHOT_AT_AGAIN)),
    ],
    terms.GAVE_GROUND: [Allow(AssaultAct.DIVERT_A_CHARGE)],
    terms.FADED: [Grant("Shrouded (4+)")],
    terms.MIND_FORTIFIED: [Save(INVULNERABLE, 3)],
    terms.MIND_BREACHED: [Save(INVULNERABLE, 5)],
    terms.FACING_A_MARTYR: [Trigger(FiringTiming.BEFORE_FIRING, LegionRoutine.SPEND_ON_THE_MARTYR)],
    terms.ANGELS_TERRIBLE: [Grant("Fearless")],
    terms.ANGELS_GRIM: [Grant("Stubborn")],
    terms.SELF_SACRIFICING: [
        *(Modify(stat, add=1, when=_SACRIFICE) for stat in (Stat.WS, Stat.S, Stat.A)),
        Trigger(Timing.END_OF_PHASE, LegionRoutine.PAY_THE_PRICE),
    ],
    terms.SACRIFICE_SPARED: [Grant("Fearless")],
}

for _status, _effects in _STATUSES.items():
    special_rule(_status.name)(_effects.copy)
