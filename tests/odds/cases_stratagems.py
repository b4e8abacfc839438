"""Cases for the core Campaign Stratagems."""

from tests.odds.case import Case, hulk
from wartable.rulesets.hh2.stratagem_terms import UNYIELDING

CASES = {"No Surrender": Case(target=hulk(rules=["Shrouded (2+)"]), target_is=UNYIELDING)}
