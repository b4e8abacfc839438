"""The Warlord, his traits, and abilities that tell on objective markers."""

from wartable.effects.conditions import all_of, unless
from wartable.effects.vocabulary import Allow, Aura, Effect, Effects, Forbid, Mitigate, Modify
from wartable.rulesets.wh40k8.keywords import Keyword, bearer_is
from wartable.rulesets.wh40k8.missions.cities.terms import IN_A_MEDICAE_FACILITY
from wartable.rulesets.wh40k8.missions.terms import Command
from wartable.rulesets.wh40k8.movement.terms import Going, Pace
from wartable.rulesets.wh40k8.phrasebook import Qualify, only_when
from wartable.rulesets.wh40k8.phrases.registry import phrase, qualifier
from wartable.rulesets.wh40k8.profiles import Stat
from wartable.rulesets.wh40k8.shooting.terms import Firing
from wartable.rulesets.wh40k8.terms import Act, Fact

_MAY_USE_IT = all_of(bearer_is(Keyword.CHARACTER), unless(Command.PASSED_OVER))
_A_TRAIT = Allow(Command.HAVE_A_TRAIT)


@phrase("Objective Secured")
def objective_secured() -> Effects:
    """It controls a marker although outnumbered, unless an enemy there has the same ability."""
    return [Allow(Act.SECURE_OBJECTIVES)]


@phrase("Warlord")
def warlord() -> Effects:
    return [Allow(Command.LEAD)]


@phrase("Has a Warlord Trait")
def has_a_warlord_trait() -> Effects:
    """Its list gives it a trait, so it is not offered another."""
    return [_A_TRAIT]


@qualifier("as a Warlord Trait", "as a Warlord Trait")
def _as_a_trait() -> Qualify:
    """It is lost if the Warlord takes a mission's trait in its place."""

    def while_kept(effect: Effect) -> Effect | None:
        is_felt_by_enemies = isinstance(effect, Aura) and effect.enemy
        return only_when(unless(Command.ENEMY_TRAIT_GIVEN_UP if is_felt_by_enemies else Command.TRAIT_GIVEN_UP))(effect)

    return while_kept


@phrase("Legendary Fighter")
def legendary_fighter() -> Effects:
    """One more Attack in a turn in which he charges."""
    return [_A_TRAIT, Modify(Stat.A, add=1, when=all_of(_MAY_USE_IT, Fact.CHARGED))]


@phrase("Inspiring Leader")
def inspiring_leader() -> Effects:
    """Friendly units within 6" of this Warlord have one more Leadership."""
    return [_A_TRAIT, Allow(Command.INSPIRE, when=_MAY_USE_IT)]


@phrase("Tenacious Survivor")
def tenacious_survivor() -> Effects:
    """He ignores each wound on a 6."""
    return [_A_TRAIT, Mitigate(6, when=_MAY_USE_IT)]


@phrase("Inspired by the Warlord")
def inspired_by_the_warlord() -> Effects:
    """What an Inspiring Leader gives his army."""
    return [Modify(Stat.LD, add=1, when=Command.NEAR_THE_WARLORD)]


@phrase("On watch")
def on_watch() -> Effects:
    """A Sentry before the alarm. It can only defend itself in a fight."""
    return [Forbid(act) for act in (Act.MOVE, Act.MANIFEST, Act.SHOOT, Act.OVERWATCH, Act.CHARGE)]


@phrase("Attacked only if closest")
def attacked_only_if_closest() -> Effects:
    """It can be shot at or struck only as the closest target, even by a sniper."""
    return [Forbid(Firing.BE_PICKED_OUT)]


@phrase("Carrying the Relic")
def carrying_the_relic() -> Effects:
    """It goes no more than 9" in a phase, and neither embarks nor leaves the table."""
    return [Modify(Pace.MOST_IN_A_PHASE, to=9), Forbid(Going.EMBARK), Forbid(Going.LEAVE_THE_TABLE)]


@phrase("Medicae Facility")
def medicae_facility() -> Effects:
    """While it is in a ruin that houses one, it ignores each wound on a 6."""
    return [Mitigate(6, when=IN_A_MEDICAE_FACILITY)]
