"""What protects a model from the attacks that are made against it."""

from wartable.effects.vocabulary import Effects, Incoming, Mitigate, ModifyRoll, Reroll, Roll, Save
from wartable.rulesets.wh40k8.attacks.terms import INVULNERABLE, Figure, Protection
from wartable.rulesets.wh40k8.phrases.attacks import REROLLS, ROLLS_NEEDED
from wartable.rulesets.wh40k8.phrases.characteristics import signed
from wartable.rulesets.wh40k8.phrases.registry import phrase


@phrase("Invulnerable save")
def invulnerable_save(on: int) -> Effects | None:
    return [Save(INVULNERABLE, on)] if on in ROLLS_NEEDED else None


@phrase("No invulnerable saves")
def no_invulnerable_saves() -> Effects:
    """It can take none."""
    return [Protection(Figure.NO_FIELD, 1)]


@phrase("Ignore wounds")
def ignore_wounds(on: int) -> Effects | None:
    return [Mitigate(on)] if on in ROLLS_NEEDED else None


@phrase("To be hit")
def to_be_hit(by: str) -> Effects | None:
    return None if (number := signed(by)) is None else [Incoming(ModifyRoll(Roll.HIT, number))]


@phrase("To be wounded")
def to_be_wounded(by: str) -> Effects | None:
    return None if (number := signed(by)) is None else [Incoming(ModifyRoll(Roll.WOUND, number))]


@phrase("Save modifier")
def save_modifier(by: str) -> Effects | None:
    """To every saving throw, invulnerable or not."""
    return None if (number := signed(by)) is None else [ModifyRoll(Roll.SAVE, number)]


@phrase("Armour save modifier")
def armour_save_modifier(by: str) -> Effects | None:
    return None if (number := signed(by)) is None else [Protection(Figure.ARMOUR, number)]


@phrase("Invulnerable save modifier")
def invulnerable_save_modifier(by: str) -> Effects | None:
    return None if (number := signed(by)) is None else [Protection(Figure.FIELD, number)]


@phrase("Re-roll saves")
def reroll_saves(which: str) -> Effects | None:
    return [Reroll(Roll.SAVE, REROLLS[which])] if which in REROLLS else None


@phrase("Re-roll ignoring wounds")
def reroll_ignoring_wounds(which: str) -> Effects | None:
    return [Reroll(Roll.MITIGATION, REROLLS[which])] if which in REROLLS else None


@phrase("Cover bonus")
def cover_bonus(bonus: int) -> Effects:
    """What cover adds to its saves, in place of 1."""
    return [Protection(Figure.COVER, bonus)]


@phrase("Ignores AP up to")
def ignores_ap_up_to(ap: str) -> Effects | None:
    """An AP that is no better than this counts as 0."""
    return [Protection(Figure.AP_IGNORED, number)] if (number := signed(ap)) and number < 0 else None


@phrase("Reduce damage")
def reduce_damage(by: int) -> Effects:
    """To no less than 1."""
    return [Protection(Figure.DAMAGE, -by)]


@phrase("Halve damage")
def halve_damage() -> Effects:
    return [Protection(Figure.DAMAGE_DIVISOR, 2)]
