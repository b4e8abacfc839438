"""The campaign rules: who is the Attacker, and the bonuses that a tree, a matrix or a map can grant."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from wartable.engine.campaign_notices import Notice
from wartable.engine.campaigning import NoCampaignRules, Wording
from wartable.engine.marks import Note
from wartable.engine.missions.mission import Mission
from wartable.engine.missions.synopsis import Section
from wartable.engine.setup import CampaignRule
from wartable.errors import BadInputError, unknown
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.crucible.dhorak_pass import the_guard_defends
from wartable.rulesets.wh40k8.missions.fortifications.stock import choose_the_defender
from wartable.rulesets.wh40k8.missions.mission import Mission40k, mission_of
from wartable.rulesets.wh40k8.missions.sides import (
    APPOINTED,
    appointed_attacker,
    much_stronger_army_attacks,
    stronger_army_attacks,
)
from wartable.rulesets.wh40k8.missions.skies.tactical_strike import take_sides
from wartable.rulesets.wh40k8.synopsis import synopsis_of
from wartable.rulesets.wh40k8.terms import COMMAND_POINTS, FREE_REROLLS

_CASTING_STEPS = stronger_army_attacks, much_stronger_army_attacks, the_guard_defends, choose_the_defender, take_sides
_ATTACKER = Wording("Attacker", "This player is the Attacker, whichever army is the stronger, and with no roll-off.")


class Bonus(NamedTuple):
    """More of something that a player spends. The book suggests bonuses and names none, so each is a house rule."""

    note: Note
    unit: str
    effect: str

    def amount(self, value: int) -> str:
        """So many of them, in words."""
        return f"{value} {self.unit}{'s' * (value > 1)}"


BONUSES = {
    "command-points": Bonus(COMMAND_POINTS, "Command Point", "If this player's army is Battle-forged, it gains {}."),
    "re-rolls": Bonus(
        FREE_REROLLS,
        "Command re-roll",
        "This player has {} for the battle. Each re-rolls any one of their dice, is free, and is not a Stratagem.",
    ),
}
_IDS = APPOINTED, *BONUSES


class Campaigning40k(NoCampaignRules):
    """The engine's Campaigning."""

    @property
    def rule_ids(self) -> Sequence[str]:
        """The Attacker's, and each bonus's."""
        return _IDS

    def wording(self, rule: CampaignRule) -> Wording:
        """What a rule is called and does."""
        return _wording(rule)

    def synopsis(self, mission: Mission[Any], rules: Sequence[CampaignRule]) -> tuple[Section, ...]:
        """It does not say how the Attacker is found, if a rule has named one."""
        assert isinstance(mission, Mission40k)
        return synopsis_of(mission, has_its_attacker=any(rule.id == APPOINTED for rule in rules))

    def check(self, rule: CampaignRule) -> None:
        """Raise BadInputError unless a rule is known, and has a seat."""
        name = _wording(rule).name
        if rule.seat is None:
            raise BadInputError(f"{name} is one player's, so it needs a seat.")


def has_an_attacker(mission: Mission40k) -> bool:
    """Whether one player is a mission's Attacker and the other its Defender."""
    return any(step in _CASTING_STEPS for step in mission.set_up)


def bring_campaign_rules(battle: Battle40k) -> None:
    """Tell each rule, and grant the bonuses. The armies have their own Command Points already."""
    for rule, notice in zip(battle.setup.campaign_rules, notices(battle), strict=True):
        battle.tell(notice.event())
        if rule.id in BONUSES and not notice.why_not:
            battle.tally(battle.state.players[_player(battle, rule)], BONUSES[rule.id].note, rule.value)


def notices(battle: Battle40k) -> list[Notice]:
    """What is said of each rule."""
    setup = battle.setup
    return [Notice(_wording(rule), rule, setup, _why_not(battle, rule)) for rule in setup.campaign_rules]


def _wording(rule: CampaignRule) -> Wording:
    if rule.id == APPOINTED:
        return _ATTACKER
    if (bonus := BONUSES.get(rule.id)) is None:
        raise unknown("campaign rule", rule.id, _IDS)
    return Wording(f"Bonus {bonus.note.name}, house rule", bonus.effect.format(bonus.amount(rule.value)))


def _why_not(battle: Battle40k, rule: CampaignRule) -> str:
    player = _player(battle, rule)
    if rule.id != APPOINTED:
        is_useless = BONUSES[rule.id].note is COMMAND_POINTS and not COMMAND_POINTS.on(battle.state.players[player])
        return "the army is not Battle-forged" * is_useless
    if not has_an_attacker(mission_of(battle)):
        return f"{battle.mission.name} has no Attacker"
    return "the other player is the Attacker" * (player != appointed_attacker(battle.setup))


def _player(battle: Battle40k, rule: CampaignRule) -> int:
    assert rule.seat is not None, "every rule is one player's"
    return battle.setup.seats[rule.seat].player
