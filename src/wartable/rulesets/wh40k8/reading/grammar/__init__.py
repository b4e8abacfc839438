"""The patterns of the grammar. They match a text that has been boiled down: see `words` and `names`."""

from wartable.rulesets.discovery import import_all

import_all(__name__)
