"""Who may shoot, with what, and at whom."""

from wartable.effects.conditions import Not, all_of
from wartable.effects.vocabulary import Allow, Effects, Forbid, Modify, ModifyRoll, Roll
from wartable.rulesets.wh40k8.attacks.terms import Number
from wartable.rulesets.wh40k8.keywords import Keyword, bearer_is
from wartable.rulesets.wh40k8.phrasebook import Qualify, only_when
from wartable.rulesets.wh40k8.phrases.characteristics import signed
from wartable.rulesets.wh40k8.phrases.registry import phrase, qualifier
from wartable.rulesets.wh40k8.profiles import Stat
from wartable.rulesets.wh40k8.shooting.terms import (
    ALL_PROFILES,
    BY_STATUARY,
    RANGE,
    Firing,
    SupportingOverwatch,
    target_beyond,
    target_has,
)
from wartable.rulesets.wh40k8.terms import Act


@phrase("Indirect fire")
def indirect_fire() -> Effects:
    """It can target units that are not visible."""
    return [Allow(Firing.UNSEEN)]


@phrase("Sniper")
def sniper() -> Effects:
    """It can target a CHARACTER that is not the closest enemy."""
    return [Allow(Firing.AT_CHARACTERS)]


@phrase("Targets the closest")
def targets_the_closest() -> Effects:
    """It can target only the closest visible enemy unit."""
    return [Forbid(Firing.AT_WILL)]


@phrase("Fired alone")
def fired_alone() -> Effects:
    """A model that fires it fires no other sort of weapon."""
    return [Forbid(Firing.WITH_OTHERS)]


@phrase("One use")
def one_use() -> Effects:
    """It can be fired once in a battle."""
    return [Forbid(Firing.AGAIN)]


@phrase("Turret-mounted")
def turret_mounted() -> Effects:
    """In a dogfight, the weapon fires in any direction."""
    return [Allow(Firing.ALL_ROUND)]


@phrase("Tail-mounted")
def tail_mounted() -> Effects:
    """In a dogfight, the weapon fires only into the rear arc."""
    return [Allow(Firing.ASTERN)]


@phrase("Most shots")
def most_shots() -> Effects:
    """A random number of shots is the greatest that could be rolled."""
    return [Allow(Number.MOST_SHOTS)]


@phrase("Shoots after Advancing")
def shoots_after_advancing() -> Effects:
    return [Allow(Firing.AFTER_ADVANCING)]


@phrase("Shoots after Falling Back")
def shoots_after_falling_back() -> Effects:
    return [Allow(Firing.AFTER_FALLING_BACK)]


@phrase("Shoots while engaged")
def shoots_while_engaged() -> Effects:
    """It can shoot with enemies within 1", and at those of them that are within 1" of no other friend."""
    return [Allow(Firing.WHILE_ENGAGED)]


@phrase("Fires into combat")
def fires_into_combat() -> Effects:
    """It can be fired with enemies within 1", and at enemies that are within 1" of any friend."""
    return [Allow(Firing.WHILE_ENGAGED), Allow(Firing.INTO_COMBAT)]


@phrase("Shoots twice")
def shoots_twice() -> Effects:
    """It fires twice, at the same target."""
    return [Allow(Firing.TWICE)]


@phrase("Fires all profiles")
def fires_all_profiles(modifier: str = "+0") -> Effects | None:
    """It can fire its profiles together, with a modifier to hit."""
    if (by := signed(modifier)) is None:
        return None
    return [Allow(Firing.PROFILES_TOGETHER), *([ModifyRoll(Roll.HIT, by, when=ALL_PROFILES)] if by else [])]


@phrase("Range modifier")
def range_modifier(inches: str) -> Effects | None:
    return None if (by := signed(inches.removesuffix('"'))) is None else [Modify(RANGE, add=by)]


@phrase("Always in cover")
def always_in_cover() -> Effects:
    """Its unit has the benefit of cover wherever it is, if all its models have this."""
    return [Allow(Firing.COVER_ANYWHERE)]


@phrase("Cover only if half obscured")
def cover_only_if_half_obscured() -> Effects:
    return [Forbid(Firing.COVER_IN_PLAIN_SIGHT)]


@phrase("Cannot fire Overwatch")
def cannot_fire_overwatch() -> Effects:
    return [Forbid(Act.OVERWATCH)]


@phrase("Supporting Overwatch")
def supporting_overwatch(inches: int) -> Effects:
    """It can fire Overwatch for a friend that is so near, and then fires no more Overwatch in that turn."""
    return [SupportingOverwatch(inches)]


@phrase("No Overwatch against it")
def no_overwatch_against_it() -> Effects:
    return [Forbid(Firing.BE_OVERWATCHED)]


@phrase("Open-topped")
def open_topped() -> Effects:
    """Its passengers can shoot, measuring from it, and are as hampered as it is."""
    return [Allow(Firing.FROM_ABOARD)]


@phrase("Imperial Statuary")
def imperial_statuary() -> Effects:
    """The terrain's own rule: +1 Leadership for IMPERIUM units that are by it."""
    return [Modify(Stat.LD, add=1, when=all_of(bearer_is(Keyword.IMPERIUM), BY_STATUARY))]


@qualifier(r'(beyond|within) (\d+)"')
def _range(side: str, inches: str) -> Qualify:
    beyond = target_beyond(int(inches))
    return only_when(beyond if side.lower() == "beyond" else Not(beyond))


@qualifier(r"(not )?against units marked \((.+)\)")
def _marked(negated: str | None, status: str) -> Qualify:
    return only_when(Not(target_has(status)) if negated else target_has(status))
