"""What keeps a model alive, and its unit on the table."""

from wartable.rulesets.wh40k8.reading.parts import Part, Reach, Says, Sort, When, effect, rule
from wartable.rulesets.wh40k8.reading.patterns import NEARBY, at_least

_DEFENCE = Sort.DEFENCE
_LOSES = r"(?:would )?(?:lose wound|(suffer mortal wound|lose wound as result of mortal wound))"
_CAUSES = {"perils of warp": "against Perils", "psychic power": "against psychic powers"}
_CAUSE = rf"(?:(?:as result of|from) ({'|'.join(_CAUSES)}) )?"
_SPARED = (
    r"(?:damage is ignored and )?(?:that |this )?(?:(?:mortal )?wound is (?:not lost|ignored)"
    r"|<it> do not lose (?:that )?wound)"
)
_IN_COVER = (
    r"(?:if (?:<who> )?(?:gain|is receiving|have) benefit of cover|(?:if (?:it is )?|that is )in cover"
    r"|if benefiting from cover)"
)

effect(
    _DEFENCE,
    r"(?:have |gain )?([2-6]\+) invulnerable save|(?:have|gain) invulnerable save of ([2-6]\+)",
    "Invulnerable save ({0}{1})",
)
effect(Sort.MODEL, r"have (?:save of ([2-6])\+|([2-6])\+ save)", "Characteristic (={0}{1} Sv)")
effect(_DEFENCE, r"damage suffered by <who> is halved rounding up", "Halve damage")
effect(_DEFENCE, r"reduce damage (?:suffered by|inflicted on) <who> by (\d) to minimum of 1", "Reduce damage ({0})")
effect(
    _DEFENCE,
    r"if resolving attack (?:with weapon )?against <who>"
    r" (?:reduce damage of (?:that )?(?:weapon|attack)(?: used)? by|subtract)"
    r" (\d)(?: from damage of that (?:weapon|attack))? to minimum of 1",
    "Reduce damage ({0})",
)
effect(
    _DEFENCE,
    r"if inflicting damage upon <who> reduce damage of attack by (\d) to minimum of 1",
    "Reduce damage ({0})",
)
effect(
    _DEFENCE,
    r"add 2 (?:instead of 1 )?to save(?: for <it>| for model (?:in|from) (?:this )?unit)?"
    rf" {_IN_COVER}(?: instead of 1)?",
    "Cover bonus (2)",
)
effect(_DEFENCE, rf"{_IN_COVER} add 2 to save instead of 1", "Cover bonus (2)")
effect(
    Sort.MODEL,
    r"automatically pass morale test|(?:never have|do not have|do not need) to take morale test",
    "Pass Morale tests",
)
effect(
    Sort.MODEL,
    r"never lose more than (\d) model as result of (?:1 |single )?failed morale test",
    "Most that flee ({0})",
)


@rule(r"use (?:<source> )?leadership instead of own( if taking morale test)?")
def _lends_leadership(for_morale: str) -> list[Part]:
    return [Says(("Lends Leadership",), Sort.MODEL), *[When("in the morale phase")] * bool(for_morale)]


@rule(
    rf"(?:roll d6 )?if <who> {NEARBY}{_LOSES} {_CAUSE}{NEARBY}(?:roll d6 )?(?:\. )?on (?:roll of )?<score>"
    rf" (?:{_SPARED})"
)
def _ignore_wounds(*groups: str) -> list[Part]:
    inches, source, only_mortal, cause, later_inches, later_source, score = groups
    reaches = [Reach(*each) for each in ((inches, source), (later_inches, later_source)) if each[0]]
    causes = [When(each) for each in (only_mortal and "against mortal wounds", _CAUSES.get(cause)) if each]
    return [Says((f"Ignore wounds ({at_least(score)})",), _DEFENCE), *reaches, *causes]
