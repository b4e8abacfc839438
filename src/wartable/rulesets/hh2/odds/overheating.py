"""What a unit loses to its own weapons."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from functools import partial

from msgspec import structs

from wartable.effects.attack import FACES, ONE, Attack, Check, Wound
from wartable.engine.state import Unit
from wartable.odds.answer import Losses
from wartable.odds.backfires import backfires, together
from wartable.odds.exact import Butt
from wartable.odds.loadouts import Use, volleys_of
from wartable.odds.target import Target
from wartable.rulesets.hh2.hits import VENTED_ON
from wartable.rulesets.hh2.odds.quarry import Quarry
from wartable.rulesets.hh2.odds.victims import victim, wounds_name
from wartable.rulesets.hh2.vehicles.damage import FROM_WITHIN
from wartable.rulesets.hh2.vehicles.facings import is_armoured


def own_losses(unit: Unit, quarry: Quarry, uses: Iterable[Use]) -> Losses | None:
    """None if no weapon that is used can hurt its bearer."""
    battle = quarry.battle
    risks: dict[tuple[int, ...], list[Use]] = defaultdict(list)
    for use in uses:
        attack = use.attack(quarry.butt.unharmed)
        if attack.backfire:
            harm = partial(_on_its_bearer, attack.backfire.wound, is_armoured(battle, use.models[0]))
            risks[use.models].append(Use(use.volley, use.models[:1], harm, backfires(attack)))
    if not risks:
        return None
    by_model: dict[int, Losses] = {}
    for models, own in risks.items():
        outcome = Butt(Target((victim(battle, models[0]),))).outcome(volleys_of(own), in_order=True)
        by_model |= dict.fromkeys(models, outcome.losses)
    unhurt = Losses(slain=(1.0, 0.0), wounds_lost=(1.0,), destroyed=0.0)
    losses = together(by_model.get(model, unhurt) for model in unit.models)
    return structs.replace(losses, wounds_name=wounds_name(battle, unit.models[0]))


def _on_its_bearer(wound: Wound, is_vehicle: bool, _aspect: Hashable) -> Attack:
    outcomes = tuple((FROM_WITHIN if face < VENTED_ON else None) if is_vehicle else wound for face in FACES)
    return Attack("", ONE, None, Check("", "", None, outcomes))
