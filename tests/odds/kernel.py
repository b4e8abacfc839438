"""The kernel, asked about attacks that are made up on the spot."""

from wartable.dice import Dice
from wartable.effects.attack import Attack, Defence, Wound, build_check
from wartable.effects.rulebook import RuleEffect
from wartable.effects.vocabulary import Roll
from wartable.odds.exact import Butt
from wartable.odds.target import Target, Victim
from wartable.odds.volley import Strike, Volley

PLAIN = Wound(4, None)


def attack(shots=1, *, hit=None, wound=PLAIN, wounds_on=4, reroll=None):
    """`wound` may be a function of the natural face."""
    to_wound = build_check(Roll.WOUND, "To Wound", wounds_on, (), wound if callable(wound) else lambda _: wound)
    effects = [RuleEffect(reroll, "Re-roll", "Re-roll")] if reroll else []
    to_hit = build_check(Roll.HIT, "To Hit", hit, effects, lambda _: to_wound) if hit else None
    return Attack("Gun", shots if isinstance(shots, Dice) else Dice(plus=shots), to_hit, to_wound)


def roll(need):
    return need and build_check(Roll.SAVE, "Save", need, (), lambda _: True)


def models(count=1, wounds=1, *, save=None, mitigation=None, fatal=False, shrug=None):
    """Models whose save is lost to an AP that equals or betters it."""

    def defence(wound):
        pierced = save and wound.ap and wound.ap <= save
        return Defence(None if pierced else roll(save), roll(mitigation), fatal, shrug=roll(shrug))

    return Victim(count, wounds, defence)


def volley(*attacks, name="Guns"):
    return Volley(name, lambda _: tuple(map(Strike, attacks)))


def wounds_lost(attacks, *victims):
    """The distribution for one volley."""
    return list(Butt(Target(victims)).outcome([volley(*attacks)] if attacks else []).losses.wounds_lost)
