"""Fortifications change sides."""

from wartable.engine.events import Noted
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.buildings.garrison import touching
from wartable.rulesets.hh2.fixtures.standing import see_past_their_terrain
from wartable.table.battlefield import Battlefield

RULE = "Claiming Fortifications"


class FortifiedBattle(HeresyBattle):
    """A battle in which a unit may belong to another player than the one who mustered it."""

    def lay_out(self) -> None:
        """Also put each model on the side that now has it."""
        super().lay_out()
        sides = [self.side_of(self.unit_cards[it.unit], self.units[it.unit].player) for it in self.models]
        if sides != self.field.teams.tolist():
            bodies = [body._replace(team=side) for body, side in zip(self.field.bodies, sides, strict=True)]
            self.field = Battlefield(self.table, bodies)
            for model in self.models:
                if model.position is not None:
                    self.field.place(model.id, model.position, model.unit)
        see_past_their_terrain(self)


def claim(battle: HeresyBattle, fortification: int, player: int) -> None:
    """A Fortification becomes part of a player's army, if it is not already."""
    unit = battle.unit_of(fortification)
    if unit.player != player:
        unit.player = player
        battle.changed(unit)
        battle.lay_out()
        battle.tell(Noted("is Claimed, and changes sides", unit.id, player=player, rule=RULE))


def claim_by_contact(battle: HeresyBattle, fortification: int) -> None:
    """A Fortification that is not a Building goes to the one side that is in base contact with it."""
    players = [battle.unit_of(model).player for model in touching(battle, fortification)]
    if players and not any(battle.are_enemies(players[0], other) for other in players):
        claim(battle, fortification, players[0])
