"""An ability that begins by saying who gains it: some of a Detachment's units, or a model with a jump pack."""

import re

from wartable.rulesets.wh40k8.reading.context import Context
from wartable.rulesets.wh40k8.reading.keyword_lists import Keywords

_GRANT = re.compile(
    r"if your army is battle.forged,? (?P<units>[^.]+?) gains? (?:this|the following) ability[.:] ?", re.IGNORECASE
)
_UNITS = re.compile(r"(?:and )?(?:all )?(?P<kinds>[^.]+?) units in (?P<where>[^.]+?) detachments? ?", re.IGNORECASE)
_WITH_A_JUMP_PACK = re.compile(
    r"(during deployment,) if (?:this|the) (?:model|unit) has (?:a )?jump packs?,", re.IGNORECASE
)
_BY_ITS_SHAPE = re.compile(r"spearhead|vanguard|outrider|super-heavy|battalion|brigade|patrol", re.IGNORECASE)


def granted(text: str, context: Context) -> tuple[bool, str] | None:
    """Whether the bearer gains an ability, and the rest of its text. None if that cannot be told."""
    if jump_pack := _WITH_A_JUMP_PACK.match(text):
        return "JUMP PACK" in Keywords(context).own, jump_pack[1] + text[jump_pack.end() :]
    grant = _GRANT.match(text)
    if grant is None:
        return True, text
    keywords, gains, at = Keywords(context, any_name=True), False, 0
    while at < len(grant["units"]):
        if (units := _UNITS.match(grant["units"], at)) is None:
            return None
        kinds = [keywords.split(each) for each in re.split(r",? and |, ", units["kinds"])]
        is_named = any(kind and keywords.own.issuperset(kind) for kind in kinds)
        shape = _BY_ITS_SHAPE.search(units["where"])
        if None in kinds or (is_named and shape and not context.detachment):
            return None
        gains |= is_named and (not shape or shape[0].lower() in context.detachment.lower())
        at = units.end()
    return gains, text[grant.end() :]
