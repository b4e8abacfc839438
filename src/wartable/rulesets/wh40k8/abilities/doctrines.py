"""Combat Doctrines."""

from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.events import Noted
from wartable.engine.marks import Note
from wartable.engine.state import Lasts
from wartable.rulesets.wh40k8.abilities.surroundings import has_ability
from wartable.rulesets.wh40k8.abilities.terms import COMBAT_DOCTRINES, Doctrine, Family, ProclaimsDoctrine
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.facts import fact_family
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.routines import routine
from wartable.rulesets.wh40k8.terms import COMMAND_POINTS

_ROUND_OF_CHOICE = 3
_EARLY_ASSAULT = Note("chose the Assault Doctrine", Lasts.BATTLE)
_EXEMPT = ("SERVITOR", "SERVITORS", Keyword.UNALIGNED)


def active_doctrine(battle: Battle40k, player: int) -> Doctrine | None:
    """A player's, if their army is Battle-forged and all of it has the ability."""
    marks, number = battle.state.players[player], battle.state.round
    if not number or not COMMAND_POINTS.on(marks) or not _is_pure(battle, player):
        return None
    if number > _ROUND_OF_CHOICE or _EARLY_ASSAULT.on(marks):
        return Doctrine.ASSAULT
    return Doctrine.DEVASTATOR if number == 1 else Doctrine.TACTICAL


def _is_pure(battle: Battle40k, player: int) -> bool:
    """It is judged as the army was mustered, and kept with what is derived for the army's first unit."""
    listed = battle.listed_units(player)
    derived = battle.derived[listed[0].id]
    if COMBAT_DOCTRINES not in derived:
        bearers = {card.unit for at, card in enumerate(battle.model_cards) if has_ability(battle, at, COMBAT_DOCTRINES)}
        others = (unit for unit in listed if unit.id not in bearers)
        derived[COMBAT_DOCTRINES] = all(any(battle.has(unit, each) for each in _EXEMPT) for unit in others)
    return bool(derived[COMBAT_DOCTRINES])


@fact_family(Family.DOCTRINE)
def _is_active(battle: Battle40k, model: int, doctrine: str) -> bool:
    return active_doctrine(battle, battle.owner(model)) == doctrine


@routine(ProclaimsDoctrine)
def _proclaim(battle: Battle40k, model: int, _effect: ProclaimsDoctrine, _rule: str) -> Procedure[None]:
    """The suggestion is the Assault Doctrine if half the army is in combat."""
    player = battle.owner(model)
    if battle.state.round == _ROUND_OF_CHOICE:
        units = battle.units_of(player)
        choices = [(Option(str(each)), each) for each in (Doctrine.TACTICAL, Doctrine.ASSAULT)]
        if 2 * sum(map(battle.is_engaged, units)) >= len(units):
            choices.reverse()
        prompt = "Choose the doctrine for this battle round"
        if (yield from choose(choices, player=player, rule=COMBAT_DOCTRINES, prompt=prompt)) is Doctrine.ASSAULT:
            battle.note(battle.state.players[player], _EARLY_ASSAULT)
    battle.tell(Noted(f"fights by the {active_doctrine(battle, player)}", player=player, rule=COMBAT_DOCTRINES))
