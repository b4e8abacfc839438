"""Cases for what a Dropship Hulk gives."""

from tests.odds.case import Case, shooter
from wartable.rulesets.hh2.apex.hulks import put_hulk
from wartable.rulesets.hh2.apex.maps import HulkSize
from wartable.rulesets.hh2.apex.terms import FRESH_MUNITIONS, HULK_SHIELDS, shields_of


def _shielded(battle, _, target):
    battle.give(battle.state, shields_of(put_hulk(battle, target.positions[0].point, HulkSize(2, 2))))


CASES = {
    FRESH_MUNITIONS.name: Case(attacker_is=FRESH_MUNITIONS),
    HULK_SHIELDS: Case(shooter(ap=2), prepare=_shielded),
}
