"""The abilities that take effect in full on some units and not on others."""

from wartable.armies.army import Army, UnitEntry
from wartable.armies.cards import model_count
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.lists.abilities import says
from wartable.rulesets.wh40k8.lists.datasheets import datasheets, keywords_of
from wartable.rulesets.wh40k8.lists.detachments import detachments, is_a_lance
from wartable.rulesets.wh40k8.phrases.list_building import COMBAT_SQUADS, KNIGHT_LANCE, SEPARATE_DRONES, SEPARATE_MODELS
from wartable.rulesets.wh40k8.phrases.movement import FROM_THE_HULL
from wartable.table.footprints import Shape

_SMALLEST_FULL_SQUAD = 6


def shortfall(army: Army, index: int, written: str) -> str:
    """What an ability lacks on one of an army's units, although all its phrases are understood. Empty if nothing."""
    unit, ability = army.units[index], (written,)
    if says(ability, COMBAT_SQUADS) and _might_split(army, unit):
        return "the choice is not offered in a battle. To split a full squad, give it split = 2 in an army file"
    if says(ability, SEPARATE_MODELS) and _shares_its_slot(army, unit):
        return "the models are separate units, but are not made to deploy together"
    if says(ability, SEPARATE_DRONES) and (unit.parent is not None or any(it.parent == index for it in army.units)):
        return "the Drones are a separate unit, but are not made to deploy with their own"
    if says(ability, KNIGHT_LANCE) and _is_in_a_leaderless_lance(army, unit):
        return "the choice of a CHARACTER is not offered in a battle. Give one Knight that keyword in the list"
    if says(ability, FROM_THE_HULL) and any(it.footprint.shape is Shape.ROUND for it in datasheets(army)[index].models):
        return 'it stands on a round base. Give the model its hull, as in base = "hull 6x4in"'
    return ""


def _might_split(army: Army, unit: UnitEntry) -> bool:
    """Lists do not say how large a full squad is, but one that cannot be halved is not."""
    models = model_count(unit)
    return models >= _SMALLEST_FULL_SQUAD and not models % 2 and not _shares_its_slot(army, unit)


def _shares_its_slot(army: Army, unit: UnitEntry) -> bool:
    return bool(unit.slot) and sum((it.slot, it.detachment) == (unit.slot, unit.detachment) for it in army.units) > 1


def _is_in_a_leaderless_lance(army: Army, unit: UnitEntry) -> bool:
    own = next(each for each in detachments(army) if unit in each.units)
    is_led = any(Keyword.CHARACTER in keywords_of(model) for knight in own.units for model in knight.models)
    return is_a_lance(army, own) and not is_led
