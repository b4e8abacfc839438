"""What changes the attacks of a model or a weapon."""

from wartable.rulesets.wh40k8.reading.parts import Needs, OnRoll, Outcome, Part, Says, Sort, Whom, effect, means, rule
from wartable.rulesets.wh40k8.reading.patterns import at_least, counted

_ATTACK, _WEAPON = Sort.ATTACK, Sort.WEAPON
_AFTERWARDS = r"(?: after (?:of )?(?:this )?weapon shot have been resolved)?"
_ON_A_1 = r"(?:on|for each|if roll|if make) hit roll of 1(?: for this weapon)?"
_THE_VICTIM = r"(?:(?:target unit|target|unit) suffer|(?:it |this weapon |that attack )?inflict)"
_BESIDES = r"(?:in addition to (?:weapon )?(?:other |normal )?damage)"
_COVER = r"(?:benefit of cover(?: to save)?|(?:bonus|benefit) to (?:armour )?save (?:for|from) being in cover)"

effect(
    _ATTACK,
    r"do not make hit roll it automatically score hit|automatically hit(?: target)?|hit (?:target )?automatically",
    "Auto-hit",
)
effect(
    _ATTACK,
    r"make <amount> hit roll (?:for each|if) attack(?: with this weapon)?(?: instead of (?:only )?1)?",
    "Hit rolls per attack ({0})",
)
effect(
    _ATTACK,
    r"roll 2 (?:dice|d6) if (?:inflicting|determining) damage(?: with (?:it|this weapon))? and discard"
    r" (?:lowest|1 of)(?: result)?",
    "Best of two damage dice",
)
effect(
    _ATTACK, r"damage roll of 1 or 2 (?:for (?:attack with )?this weapon )?count as 3(?: instead)?", "Least damage (3)"
)
effect(
    _ATTACK,
    r"invulnerable save cannot be (?:taken )?against (?:wound (?:caused|inflicted) by|attack with)(?= this weapon)",
    "Ignores invulnerable saves",
)
effect(
    _ATTACK, rf"(?:enemy unit|enemy model|unit|target) do not gain {_COVER}(?: against)?(?: attack)?", "Ignores cover"
)
effect(_ATTACK, rf"(?:unit|model) (?:attacked|targeted) by <who> do not gain {_COVER}", "Ignores cover")
effect(_WEAPON, r"add (\d) to (?:this weapon strength|strength of this weapon)", "Strength modifier (+{0})")
effect(_WEAPON, r"make <amount> extra attack(?: with (?:this weapon|it))?", "Extra attacks ({0})")
effect(_WEAPON, rf"{_ON_A_1} bearer is slain{_AFTERWARDS}", "Overheats (slain)")
effect(_WEAPON, rf"{_ON_A_1} bearer suffer (?:1 )?mortal wound{_AFTERWARDS}", "Overheats (1 mortal wound)")
effect(
    _WEAPON,
    rf"if (?:roll|make) 1 or more hit roll of 1 bearer suffer (?:1 )?mortal wound{_AFTERWARDS}",
    "Overheats once (1 mortal wound)",
)
effect(
    _WEAPON,
    r"(?:make (?:maximum of|only|no more than) 1 (?:melee |combat )?attack with this weapon each turn"
    r"|each this weapon only be used to make 1 attack if this model fight)",
    "Only one attack",
)
effect(
    _WEAPON,
    r"make (\d) and only \1 attack with this weapon \. this is in addition to bearer attack",
    "Extra attacks ({0})",
    "Most attacks ({0})",
)
effect(_WEAPON, r"make (\d) extra attack using this weapon profile", "Extra attacks ({0})", "Most attacks ({0})")
effect(_WEAPON, r"no more than (\d) attack be with this weapon", "Most attacks ({0})")
effect(_WEAPON, r"roll <amount> for damage instead of (?:d3|1)", "Damage ({0})")
effect(_WEAPON, r"change (?:this weapon|weapon) type to (?:heavy|assault) <amount>", "Shots ({0})")
effect(
    _WEAPON,
    r"only hit on (?:roll of )?6 regardless of shooting model ballistic skill or modifier",
    "Hits on (6+), not against units marked (2 markerlights)",
)
effect(
    _ATTACK,
    r"shoot twice with rapid shoot weapon at"
    r" (?:range of )?<inches>(?: instead of (?:[a-z]+ ){0,12}half (?:weapon )?(?:maximum )?range)?",
    "Double Rapid Fire, within {0}",
)
effect(
    _WEAPON,
    r"if unit is hit by (?:1 or more )?this weapon subtract (\d) from leadership until end of turn",
    "Hits give (Shaken = Characteristic (-{0} Ld))",
)
means(r"(?:\. )?remaining attack be with different (?:melee )?weapon", Needs("Only one attack"))


@rule(r"wound (?:<whom> |target other than <keywords> )?on (?:roll of )?<score>")
def _wounds_on(other_than: str, score: str) -> list[Part]:
    return [
        Says((f"Wounds on ({at_least(score)})",), _ATTACK),
        *([Whom(other_than, negated=True)] if other_than else []),
    ]


@rule(r"(?:successfully hit|hit successfully|hit) on (?:roll of )?(?:5 or 6|5\+)(?: instead of (?:only )?6)?")
def _hits_on_fives() -> list[Part]:
    return [Says(("Hits on (5+)",), _ATTACK)]


@rule(
    r"(?:(?:(?:if|and) (?:roll|make)|on|for each|each|if) )?(unmodified )?(hit|wound) roll"
    r" (?:of|is|for attack is) (unmodified )?<score>(?: is(?= for))?"
)
def _on_a_roll(unmodified: str, roll: str, also_unmodified: str, score: str) -> list[Part]:
    is_natural = unmodified or also_unmodified
    return [OnRoll(f"On {roll}", f"unmodified {score}" if is_natural else at_least(score))]


@rule(
    rf"{_THE_VICTIM} (?:<amount> )?mortal wound"
    rf" (?:on target )?(?:{_BESIDES}|(and attack sequence end|instead of normal damage))"
)
def _mortal_wounds(amount: str, instead: str) -> list[Part]:
    return [Outcome(counted(amount, "mortal wound") + " instead" * bool(instead))]


@rule(
    r"(?:and |if )(?:roll|make) wound roll of ([2-5])\+(?: for this weapon)? target suffer (?:1 )?mortal wound"
    rf" {_BESIDES} \."
    r" if (?:make wound roll of|wound roll is) 6\+ inflict d3 mortal wound instead(?: of 1)?"
)
def _more_on_a_six(least: str) -> list[Part]:
    return [Says((f"On wound ({least}-5: 1 mortal wound)", "On wound (6+: D3 mortal wounds)"), _WEAPON)]


@rule(
    r"(?:(?:that (?:hit|attack|wound) is resolved with|that attack have) )?ap (?:of )?(-\d)(?: instead of (?:0|-\d))?"
)
def _armour_penetration(ap: str) -> list[Part]:
    return [Outcome(f"AP {ap}")]


@rule(
    r"(?:(?:that (?:hit|attack|wound) is resolved with|(?:successful attack with this weapon )?have) damage of"
    r"|damage of this weapon is increased to|this weapon damage is|increase this weapon damage to)"
    r" <amount>(?: instead(?: of <amount>)?)?"
)
def _damage(amount: str, _: str) -> list[Part]:
    return [Outcome(f"damage {amount}", alone=f"Damage ({amount})")]


@rule(r"(?:cause|inflict) <amount> damage instead of <amount>")
def _other_damage(amount: str, _: str) -> list[Part]:
    return _damage(amount, "")


@rule(r"(?:improve|increase) ap of that (?:attack|weapon) by (\d)")
def _better_ap(by: str) -> list[Part]:
    return [Outcome(f"AP modifier -{by}", alone=f"AP modifier (-{by})")]


@rule(r"and damage of <amount>")
def _and_damage(amount: str) -> list[Part]:
    return [Outcome(f"damage {amount}")]


@rule(r"add (\d) to damage|(?:cause|inflict) (\d) extra damage")
def _more_damage(*amounts: str) -> list[Part]:
    return [Outcome(f"damage +{''.join(amounts)}", alone=f"Damage modifier (+{''.join(amounts)})")]


means(r"score (?:1 extra hit|2 hit instead of 1)", Outcome("1 extra hit"))
means(r"score (?:2 extra hit|3 hit instead of 1)", Outcome("2 extra hits"))
means(
    r"(?:that model |it )?make (?:1 )?(?:extra|another) (?:melee )?attack (?:against same (?:unit|target) )?using"
    r" same weapon",
    Outcome("1 extra attack"),
)
means(
    r"automatically (?:hit and )?(?:result in wound|wound)(?: do not make wound roll(?: for that attack)?)?",
    Outcome("wounds automatically"),
)
