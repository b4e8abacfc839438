"""The terrain of a battle that has not begun, in the hands of one player."""

from collections.abc import Sequence
from dataclasses import dataclass

from wartable.engine.added_terrain import CLEARED, add_terrain, alter_terrain, change_added_terrain, remove_terrain
from wartable.engine.answers import Fault
from wartable.engine.decisions import Option, PlacePoint, Procedure, ask, choose
from wartable.engine.events import Noted
from wartable.engine.setting_down import table_centre
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.fixtures.sorts import DOOR, TANK
from wartable.rulesets.hh2.stratagem_terms import Stratagem
from wartable.table import fittings, generator
from wartable.table.measure import Point, centre_of
from wartable.table.rearranging import Plot, picked_up
from wartable.table.terrain import Terrain

RULE = Stratagem.PERFECT_GROUND.value
_TURNS = 45, 90, 135, 180, -45, -90, -135, 15, -15


@dataclass(frozen=True)
class Laying:
    """Pieces are known by their indices on the battle's table."""

    battle: HeresyBattle
    player: int

    @property
    def pieces(self) -> dict[int, Terrain]:
        """Those that stand on the table."""
        return {index: piece for index, piece in enumerate(self.battle.table.terrain) if piece != CLEARED}

    @property
    def movable(self) -> dict[int, Terrain]:
        """All but those that can be attacked, whose units were mustered where they stand."""
        return {index: piece for index, piece in self.pieces.items() if index not in self._fixtures}

    @property
    def removable(self) -> dict[int, Terrain]:
        """All but the last wall of a Zone Mortalis."""
        walls = self.battle.ground.walls
        return {index: piece for index, piece in self.pieces.items() if (index,) != walls}

    def lay_out(self, pieces: Sequence[Terrain], described: str) -> None:
        """Have these pieces on the table, and no others."""
        for index, piece in reversed(self.pieces.items()):
            if piece not in pieces:
                self._put(index, CLEARED)
        for piece in pieces:
            if piece not in self.battle.table.terrain:
                self._put(self._vacancy(), piece)
        self.tell(f"lays out {described}")

    def add(self) -> Procedure[None]:
        """The player takes a piece from the collection, and places it."""
        collection = fittings.specimens() if self.battle.in_a_zone_mortalis else generator.specimens(seed=1)
        choices = [
            (Option(_described(piece)), piece)
            for piece in collection
            if not piece.building and piece.kind not in (DOOR.kind, TANK.kind)
        ]
        piece = yield from choose(choices, player=self.player, rule=RULE, prompt="Choose a piece to add")
        if placed := (yield from self._place(piece, table_centre(self.battle), list(self.pieces.values()))):
            self._put(self._vacancy(), placed)
            self.tell(f"places {_located(placed)}")

    def move(self) -> Procedure[None]:
        """The player picks up a piece, and puts it down again."""
        index, piece = yield from self._pick(self.movable, "Choose a piece to move or turn")
        others = [each for at, each in self.pieces.items() if at != index]
        if placed := (yield from self._place(piece, centre_of(piece.outline), others)):
            self._put(index, placed)
            self.tell(f"moves {_located(piece)} to {_whereabouts(placed)}")

    def remove(self) -> Procedure[None]:
        """The player takes a piece away."""
        index, piece = yield from self._pick(self.removable, "Choose a piece to take away")
        self._put(index, CLEARED)
        self.tell(f"takes away {_located(piece)}")

    def tell(self, text: str) -> None:
        """Record what the player does."""
        self.battle.tell(Noted(text, player=self.player, rule=RULE))

    def _pick(self, pieces: dict[int, Terrain], prompt: str) -> Procedure[tuple[int, Terrain]]:
        choices = [(Option(_located(piece), piece=index), (index, piece)) for index, piece in pieces.items()]
        return choose(choices, player=self.player, rule=RULE, prompt=prompt)

    def _place(self, piece: Terrain, near: Point, others: list[Terrain]) -> Procedure[Terrain | None]:
        """A piece as the player turns it and stands it; None if there is no room for it that way round."""
        turns = [(Option(f"Turn it {abs(by)}° {'anticlockwise' if by > 0 else 'clockwise'}"), by) for by in _TURNS]
        choices = [(Option("Keep its facing"), 0), *turns]
        degrees = yield from choose(choices, player=self.player, rule=RULE, prompt=f"Turn the {_name(piece)}?")
        plot = Plot(self.battle.table, others, picked_up(piece, degrees), indoors=self.battle.in_a_zone_mortalis)
        if not (places := plot.places(near)):
            self.tell(f"finds no room for the {_name(piece)}")
            return None
        decision = PlacePoint(
            player=self.player,
            rule=RULE,
            prompt=f"Place the {_name(piece)}",
            check=lambda point: [Fault(RULE, why)] if (why := plot.objection(point)) else [],
            candidates=places,
            covers=lambda point: plot.piece_at(point).outline,
        )
        return plot.piece_at((yield from ask(decision)).point)

    @property
    def _fixtures(self) -> set[int | None]:
        return {fixture.piece for fixture in self.battle.fixtures.values()}

    def _vacancy(self) -> int:
        """The index of a piece that was taken away, or else a new one."""
        terrain = self.battle.table.terrain
        free = (index for index, piece in enumerate(terrain) if piece == CLEARED and index not in self._fixtures)
        return next(free, len(terrain))

    def _put(self, index: int, piece: Terrain) -> None:
        battle = self.battle
        own, added = len(battle.setup.table.terrain), list(battle.state.added_terrain)
        if index < own:
            alter_terrain(battle, index, piece, "", rule=RULE)
        elif index - own == len(added):
            add_terrain(battle, piece, rule=RULE)
        elif piece == CLEARED:
            remove_terrain(battle, added[index - own], rule=RULE)
        else:
            change_added_terrain(battle, added[index - own], piece, rule=RULE)


def _name(piece: Terrain) -> str:
    return piece.name or piece.kind.capitalize()


def _described(piece: Terrain) -> str:
    return _name(piece) + f" ({piece.allegiance})" * bool(piece.allegiance)


def _whereabouts(piece: Terrain) -> str:
    return "({:.0f}, {:.0f})".format(*centre_of(piece.outline))


def _located(piece: Terrain) -> str:
    return f"{_name(piece)} at {_whereabouts(piece)}"
