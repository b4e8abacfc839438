"""The phrases and qualifiers in which abilities are written."""

from wartable.effects.rulebook import Rulebook
from wartable.rulesets.wh40k8.phrasebook import Phrasebook

PHRASES = Rulebook()
ABILITIES = Phrasebook(PHRASES)
phrase = PHRASES.special_rule
qualifier = ABILITIES.qualifier
