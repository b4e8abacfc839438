"""Fortifications change sides."""

from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.buildings.garrison import touching
from wartable.rulesets.hh2.fixtures.standing import see_past_their_terrain

RULE = "Claiming Fortifications"


class FortifiedBattle(HeresyBattle):
    """A battle in which some units stand for pieces of terrain."""

    def lay_out(self) -> None:
        """Also let each fixture be seen past its own terrain."""
        super().lay_out()
        see_past_their_terrain(self)


def claim(battle: HeresyBattle, fortification: int, player: int) -> None:
    """A Fortification becomes part of a player's army, if it is not already."""
    unit = battle.unit_of(fortification)
    if unit.player != player:
        battle.hand_over(unit, player, "is Claimed, and changes sides", rule=RULE)


def claim_by_contact(battle: HeresyBattle, fortification: int) -> None:
    """A Fortification that is not a Building goes to the one side that is in base contact with it."""
    players = [battle.unit_of(model).player for model in touching(battle, fortification)]
    if players and not any(battle.are_enemies(players[0], other) for other in players):
        claim(battle, fortification, players[0])
