"""Recognises effects in a roster's own ability text."""

from wartable.rulesets.wh40k8.reading.context import Context
from wartable.rulesets.wh40k8.reading.reader import read

__all__ = ["Context", "read"]
