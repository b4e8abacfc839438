"""The rules that bear on what an army may include. `army check` reads their effects, and a battle does not."""

from wartable.effects.vocabulary import Effects, Forbid, Modify
from wartable.rulesets.hh3.special_rules.registry import special_rule

BE_TAKEN_TWICE = "be taken twice"
AUXILIARIES = "auxiliary detachments that its slot opens"


@special_rule("Unique Sub-type")
def unique() -> Effects:
    return [Forbid(BE_TAKEN_TWICE)]


@special_rule("Officer of the Line")
def officer_of_the_line(detachments: int) -> Effects:
    return [Modify(AUXILIARIES, to=detachments)]
