"""Each player's choice of a terrain feature of the Cthonian underworld."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from wartable.engine.decisions import Intent, Option, Pick, Procedure, ask, choose
from wartable.engine.events import Noted
from wartable.engine.missions.maps import own_zone
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.fixtures.terms import TANK_TERRAIN
from wartable.rulesets.hh2.missions.sides import attacker
from wartable.rulesets.hh2.mortalis import underworld
from wartable.rulesets.hh2.mortalis.fire_terms import UNSTABLE
from wartable.rulesets.hh2.mortalis.missions import tunnel
from wartable.table.measure import centre_of

RULE = "Cthonian Underworld"
_Feature: TypeAlias = Callable[[], Procedure[None] | None]


def choose_features(battle: HeresyBattle) -> Procedure[None]:
    """The player with Strategic Advantage chooses first, and no feature is chosen twice."""
    taken = set()
    for player in battle.state.order:
        features = {name: set_up for name, set_up in _open_to(battle, player).items() if name not in taken}
        choices = [*((Option(name), name) for name in features), (Option("No feature", Intent.PASS), "")]
        if name := (yield from choose(choices, player=player, rule=RULE, prompt="Choose a terrain feature")):
            taken.add(name)
            battle.tell(Noted(f"chooses {name}", player=player, rule=RULE, opens=True))
            yield from features[name]() or ()


def _open_to(battle: HeresyBattle, player: int) -> dict[str, _Feature]:
    """The tunnel is the Attacker's and the barricades are the Defender's. Others need pieces to be made of."""
    features: dict[str, _Feature] = {}
    if player == attacker(battle):
        features[tunnel.RULE] = partial(battle.note, battle.state, tunnel.CHOSEN)
    elif sites := underworld.barricade_sites(battle, own_zone(battle, player)):
        rule, most = underworld.HARDENED_BARRICADES, underworld.MOST_HARDENED
        features[rule] = partial(_designate, battle, player, rule, sites, most, underworld.harden)
    if sites := underworld.tank_sites(battle):
        most = underworld.MOST_TANKS
        features[TANK_TERRAIN] = partial(
            _designate, battle, player, TANK_TERRAIN, sites, most, underworld.designate_tank
        )
    features[UNSTABLE.name] = partial(underworld.unsettle, battle)
    return features


def _designate(
    battle: HeresyBattle, player: int, rule: str, sites: list[int], most: int, make: Callable[[HeresyBattle, int], None]
) -> Procedure[None]:
    """A player picks some pieces. Those suggested are the furthest from their own edge."""
    terrain, edge = battle.table.terrain, own_zone(battle, player).edges[0]
    centres = {piece: centre_of(terrain[piece].outline) for piece in sites}
    sites = sorted(sites, key=lambda piece: -edge.distance(battle.table, centres[piece]))
    options = [
        Option(f"{terrain[piece].name or terrain[piece].kind} at ({x:.0f}, {y:.0f})", piece=piece)
        for piece in sites
        for x, y in [centres[piece]]
    ]
    most = min(most, len(sites))
    prompt = f"Which pieces become {rule}?"
    pick = Pick(player=player, rule=rule, prompt=prompt, options=options, least=0, most=most, default=(*range(most),))
    for index in (yield from ask(pick)).options:
        make(battle, sites[index])
