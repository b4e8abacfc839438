"""What the tests of shooting have in common."""

from wartable.engine.events import Rolled, WeaponUsed
from wartable.rulesets.hh3.reactions.allotment import RULE as REACTIONS
from wartable.rulesets.hh3.shooting.attack_sub_phase import shoot
from wartable.rulesets.hh3.shooting.morale_sub_phase import check_morale
from wartable.rulesets.hh3.shooting.refusals import TARGETING
from wartable.rulesets.hh3.terms import Phase


def fire(scene, piece, at=None, *, reaction=None):
    """One unit's attacks, at the option of a name if one is given."""
    scene.enter(Phase.SHOOTING)
    scene.answer(TARGETING, *filter(None, [at])).answer(REACTIONS, *filter(None, [reaction]))
    scene.run(shoot(scene.battle, piece.unit))


def fire_and_check_morale(scene, piece, **options):
    fire(scene, piece, **options)
    scene.perform(check_morale())


def fired(scene, piece=None):
    """The name of each Fire Group's weapon."""
    return [each.weapon for each in scene.events(WeaponUsed) if piece is None or each.unit == piece.id]


def needs(scene):
    """The Target Number of the Hit Tests of each weapon."""
    found = {}
    for event in scene.battle.events:
        if isinstance(event, WeaponUsed):
            weapon = event.weapon
        elif isinstance(event, Rolled) and event.purpose == "hit":
            found[weapon] = event.need
    return found


def targets_offered(scene, piece):
    scene.enter(Phase.SHOOTING)
    decision = next(shoot(scene.battle, piece.unit), None)
    return [option.label for option in decision.options[:-1]] if decision else []
