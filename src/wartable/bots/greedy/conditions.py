"""Choosing the conditions of a battle, such as day or night, by trying each in imagination."""

from wartable.bots.greedy.deployment import distant_fire
from wartable.bots.greedy.survey import greatest
from wartable.engine.answers import Picked
from wartable.engine.decisions import Pick
from wartable.engine.views import View

_WORTH_A_CHANGE = 0.005
"""The least that other conditions must gain over those suggested, as a share of the army's points."""


def choose_conditions(view: View, decision: Pick) -> Picked:
    """The option under which the opening exchange of long-range fire goes best."""
    points = sum(card.points for card in view.unit_cards if card.player == decision.player)

    def worth(answer: Picked) -> float:
        game = view.imagine(seed=0)
        game.answer(answer)
        return _balance(game.view(decision.player)) + _WORTH_A_CHANGE * points * (answer == decision.suggest())

    return max((Picked((index,)) for index in range(len(decision.options))), key=worth)


def _balance(view: View) -> float:
    targets = {hostile: greatest(view, hostile=not hostile) for hostile in (False, True)}
    return sum(
        distant_fire(view.analyst, unit, targets[view.is_enemy(card.player)])
        * (-1 if view.is_enemy(card.player) else 1)
        for unit, card in enumerate(view.unit_cards)
        if view.analyst.worth(unit)
    )
