"""What abilities are made of. Every module here is imported, and none imports a procedure."""

from wartable.rulesets.discovery import import_all
from wartable.rulesets.wh40k8.phrases.registry import ABILITIES, PHRASES

import_all(__name__)

__all__ = ["ABILITIES", "PHRASES"]
