"""A Flyer's going back to Aerial Reserves."""

from wartable.engine.state import Unit
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.missions.reserves.sorties import end_sortie
from wartable.rulesets.hh3.missions.terms import END_A_SORTIE
from wartable.rulesets.hh3.routines import routine
from wartable.rulesets.hh3.terms import Phase


@routine(END_A_SORTIE)
def fly_off(battle: Battle3e, flyer: Unit) -> None:
    """It leaves at the end of the Shooting phase."""
    if battle.state.phase == Phase.SHOOTING and battle.on_table(flyer):
        end_sortie(battle, flyer)
