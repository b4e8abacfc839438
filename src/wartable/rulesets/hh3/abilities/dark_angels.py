"""The Gambit and the Advanced Reaction of the Dark Angels."""

from functools import partial

from wartable.engine.decisions import Intent, Option
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh3 import faction_terms as terms
from wartable.rulesets.hh3.assault.gambits import Gambit, register
from wartable.rulesets.hh3.assault.prospects import round_forecast
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.facts import table_fact
from wartable.rulesets.hh3.reactions.allotment import Reaction, advanced_reaction

AVENGED = Note("has had the Vengeance of the First Legion", Lasts.BATTLE)

register(Gambit(terms.SWORD_OF_THE_ORDER, "with a sword, -1 Attack and Critical Hit (6+), or one better"))


@advanced_reaction(terms.VENGEANCE)
def vengeance(battle: Battle3e, unit: Unit, against: Unit) -> list[Reaction]:
    """Once in a battle, a combat is fought again."""
    player = battle.state.players[unit.player]

    def swear() -> None:
        battle.note(player, AVENGED)
        battle.give(unit, terms.VENGEFUL, rule=terms.VENGEANCE)

    label, forecast = f"{terms.VENGEANCE}: fight the combat again", partial(round_forecast, battle, unit, against)
    option = Option(label, Intent.SUPPORT, unit.id, against.id, forecast=forecast)
    return [] if AVENGED.on(player) else [Reaction(terms.VENGEANCE, option, swear)]


@table_fact(terms.A_LORD_OF_CALIBAN)
def _is_a_lord(battle: Battle3e, model: int) -> bool:
    profile = battle.profiles[model]
    return "Dark Angels" in profile.traits and (profile.unit_type == "Paragon" or "Command" in profile.sub_types)
