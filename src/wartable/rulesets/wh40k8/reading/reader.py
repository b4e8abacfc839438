"""From an ability's name and text to the phrases that say the same."""

import re

from wartable.rulesets.wh40k8.phrasebook import NAMING
from wartable.rulesets.wh40k8.phrases import ABILITIES
from wartable.rulesets.wh40k8.reading.context import Context

_SAVE = re.compile(r"(?:this model has|models in this unit have) a (\d\+) invulnerable save\.?", re.IGNORECASE)


def read(name: str, text: str, context: Context) -> str:
    """An ability as `Name = phrases` for one model, or its bare name if any of its text is not understood."""
    save = _SAVE.fullmatch(text.strip()) if context.kind != "Weapon" else None
    written = f"{name}{NAMING}Invulnerable save ({save[1]})" if save else name
    return written if ABILITIES.is_applied(written) else name
