"""What a campaign takes from a battle: fallen characters, and Battlefield Achievements."""

from collections.abc import Sequence

from wartable.engine.battle import Battle
from wartable.engine.campaigning import Debrief
from wartable.rulesets.heresy.presence import is_present
from wartable.rulesets.hh2.buildings.terms import FORTIFICATION_TYPES
from wartable.rulesets.hh2.campaign.characters import Member, bearer_of, roll_call
from wartable.rulesets.hh2.terms import FALLING_BACK

UNDAUNTED, BATTLEFIELD_SUPERIORITY = "undaunted", "battlefield-superiority"
_DAUNTING = frozenset({"Primarch", "Unique", "Super-heavy", "Knight", "Titan"})


def debrief(battle: Battle, seat: int) -> Debrief:
    """One seat's. A team earns its feats together."""
    setup = battle.setup
    followed = (each for each in roll_call(setup, seat) if each.is_warlord or each.is_unique)
    fallen = (each.character for each in followed if battle.models[each.model].slain)
    named = (rule for rule in setup.campaign_rules if rule.seat == seat and rule.model)
    absent = (rule.model for rule in named if bearer_of(rule, setup) is None)
    player = setup.seats[seat].player
    feats = {
        UNDAUNTED: _is_undaunted(battle, _members(battle, battle.opponents(player))),
        BATTLEFIELD_SUPERIORITY: _holds_the_field(battle, _members(battle, [player])),
    }
    return Debrief(tuple(dict.fromkeys(fallen)), tuple(dict.fromkeys(absent)), tuple(filter(feats.get, feats)))


def _members(battle: Battle, players: Sequence[int]) -> list[Member]:
    seats = (seat for player in players for seat in battle.setup.seats_of(player))
    return [each for seat in seats for each in roll_call(battle.setup, seat)]


def _is_undaunted(battle: Battle, enemies: Sequence[Member]) -> bool:
    """There must have been such a foe to overcome."""
    foes = [each for each in enemies if _DAUNTING & {each.profile.unit_type, *each.profile.sub_types}]
    return bool(foes) and all(battle.models[each.model].slain for each in foes)


def _holds_the_field(battle: Battle, army: Sequence[Member]) -> bool:
    """A character who has joined a squad is still a unit on the roster."""

    def stands(model: int) -> bool:
        unit = battle.unit_of(model)
        return not battle.models[model].slain and is_present(battle, unit) and not FALLING_BACK.on(unit)

    troops = [each for each in army if each.profile.unit_type not in FORTIFICATION_TYPES]
    return 2 * len({each.unit for each in troops if stands(each.model)}) >= len({each.unit for each in troops})
