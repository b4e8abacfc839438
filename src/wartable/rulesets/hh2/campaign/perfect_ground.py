"""The Perfect Ground: one player chooses all the terrain, and places it."""

from collections.abc import Callable, Sequence
from enum import StrEnum

from wartable.dice import derive_seed
from wartable.engine.added_terrain import RELAID
from wartable.engine.agenda import activation
from wartable.engine.analyst import harm_at
from wartable.engine.decisions import Option, Procedure, choose
from wartable.rulesets.heresy.presence import mustered
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.campaign.effect import CampaignEffect
from wartable.rulesets.hh2.campaign.laying_terrain import RULE, Laying
from wartable.rulesets.hh2.campaign.set_up_steps import sole_user
from wartable.rulesets.hh2.forecasts import worth
from wartable.rulesets.hh2.missions.mission import HeresyMission
from wartable.rulesets.hh2.terms import STATUARY
from wartable.table.cities import generate_city
from wartable.table.generator import generate_table
from wartable.table.terrain import Kind, Terrain
from wartable.table.terrain_collections import CLOSE_GROUND, OPEN_COUNTRY, PLAINS
from wartable.table.venues import OPEN_GROUND

_OUTGUNS = 1.1
"""The ratio of firepower from which an army is taken to want clear lines of fire, and its enemy to want cover."""
_IN_THE_OPEN, _IN_CORRIDORS = 24.0, 12.0
"""The ranges at which that is judged."""
_TARGETS = 3


class Layout(StrEnum):
    """What a player can start from."""

    AS_SET_UP = "the table as it was set up"
    SPARSE = "open ground, with little cover"
    MIXED = "mixed ground"
    DENSE = "close ground, thick with cover"
    CITY = "a ruined city"
    BARE = "a bare table"
    STRIPPED = "the board with no barricades or debris"


_COLLECTIONS = {Layout.SPARSE: OPEN_COUNTRY, Layout.MIXED: PLAINS, Layout.DENSE: CLOSE_GROUND}


class PerfectGround(CampaignEffect):
    """The terrain is laid before anything else is settled."""

    id, name = "perfect-ground", RULE
    effect = (
        "You alone choose the terrain and place it, before the deployment map is known. No piece may overlap another "
        "or the table's edge. The enemy places only the Fortifications of their army. If both sides have it, only the "
        "winner of a roll-off uses it, and both have spent it."
    )

    def over(self, mission: HeresyMission) -> HeresyMission:
        """One more step."""
        return mission.with_step(take_charge_of_the_terrain, before=mission.set_up[0])


def take_charge_of_the_terrain(battle: HeresyBattle) -> Procedure[None]:
    """The player picks a layout, and then goes over it piece by piece."""
    player = yield from sole_user(battle, PerfectGround)
    battle.note(battle.state, RELAID)
    yield from _choose_a_layout(Laying(battle, player))
    battle.schedule(change_the_terrain(player))


@activation("hh2: change the terrain")
def change_the_terrain(battle: HeresyBattle, player: int) -> Procedure[None]:
    """The player makes one more change, or is done."""
    laying = Laying(battle, player)
    choices: list[tuple[Option, Callable[[], Procedure[None]] | None]] = [(Option("Fight on this ground"), None)]
    choices += [(Option("Move or turn a piece"), laying.move)] * bool(laying.movable)
    choices += [(Option("Take a piece away"), laying.remove)] * bool(laying.removable)
    choices += [(Option("Add a piece"), laying.add), (Option("Try another layout"), lambda: _choose_a_layout(laying))]
    if change := (yield from choose(choices, player=player, rule=RULE, prompt="Change the terrain?")):
        battle.schedule(change_the_terrain(player))
        yield from change()
        return
    laying.tell("chooses to fight on this ground")
    if battle.ground.statuary:
        battle.give(battle.state, STATUARY)


def _choose_a_layout(laying: Laying) -> Procedure[None]:
    """The suggestion is open ground for the army that shoots better from afar, and close ground for the other."""
    battle = laying.battle
    ours, theirs = (_firepower(battle, it) for it in (laying.player, battle.opponents(laying.player)[0]))
    if battle.in_a_zone_mortalis:
        layouts = [Layout.AS_SET_UP, Layout.STRIPPED]
        suited = Layout.STRIPPED if ours > _OUTGUNS * theirs else Layout.AS_SET_UP
    else:
        layouts = [each for each in Layout if each is not Layout.STRIPPED]
        suited = Layout.SPARSE if ours > _OUTGUNS * theirs else Layout.DENSE if theirs > _OUTGUNS * ours else layouts[0]
    choices = [(Option(each.capitalize()), each) for each in sorted(layouts, key=lambda each: each is not suited)]
    prompt = "Choose a layout. You can then change any piece of it"
    layout = yield from choose(choices, player=laying.player, rule=RULE, prompt=prompt)
    laying.lay_out(_pieces_of(battle, layout), layout)


def _pieces_of(battle: HeresyBattle, layout: Layout) -> Sequence[Terrain]:
    """A layout that is generated is a new one each time."""
    table, seed = battle.setup.table, derive_seed(battle.setup.seed, RULE, battle.state.decisions)
    match layout:
        case Layout.AS_SET_UP:
            return table.terrain
        case Layout.STRIPPED:
            return [piece for piece in table.terrain if piece.kind not in (Kind.BARRICADE, Kind.DEBRIS)]
        case Layout.BARE:
            return ()
        case Layout.CITY:
            return OPEN_GROUND.as_played(generate_city(seed, table.width, table.depth)).terrain
    return generate_table(seed, table.width, table.depth, _COLLECTIONS[layout]).terrain


def _firepower(battle: HeresyBattle, player: int) -> float:
    """The harm that an army would do from afar, on average, to the greatest of its enemy's units."""
    analyst, inches = battle.analyst(), _IN_CORRIDORS if battle.in_a_zone_mortalis else _IN_THE_OPEN
    targets = sorted(mustered(battle, battle.opponents(player)[0]), key=lambda unit: -worth(battle, unit))[:_TARGETS]
    pairs = ((unit.id, target.id) for unit in mustered(battle, player) for target in targets)
    return sum(harm_at(analyst.firepower(*pair, moved=0), inches) for pair in pairs) / max(1, len(targets))
