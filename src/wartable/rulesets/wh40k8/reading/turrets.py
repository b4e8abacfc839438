"""The abilities of tanks that fire their main guns twice when they move slowly. Each text lists those guns."""

import re

from wartable.effects.rulebook import spelling
from wartable.rulesets.wh40k8.reading.context import Context

_GUNS = {
    spelling("Grinding Advance"): re.compile(r"turret weapons: ([^.]+)\.?$", re.IGNORECASE),
    spelling("Aquilon Optics"): re.compile(r"shoot its ([^.]+?) twice", re.IGNORECASE),
}


def read_turrets(name: str, text: str, context: Context) -> str | None:
    """One of these abilities, for those of the bearer's weapons that it lists."""
    pattern = _GUNS.get(spelling(name))
    listed = pattern and "under half speed" in text and pattern.search(text)
    if not listed:
        return None
    guns = set(map(spelling, re.split(r",| and | or ", listed[1])))
    phrases = ["Shoots twice, if it moved under half speed", *["No Heavy penalty"] * ("penalty" in text)]
    carried = [weapon for weapon in dict.fromkeys(context.weapons) if spelling(weapon) in guns]
    return "; ".join(f"{each}, with the weapon ({gun})" for gun in carried for each in phrases) or None
