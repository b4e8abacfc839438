"""The bot that makes any legal choice."""

import random
from collections import Counter
from dataclasses import dataclass
from typing import Any

from wartable.dice import derive_seed
from wartable.engine.answers import Answer, Picked, Pointed, Shared
from wartable.engine.decisions import Allocate, Decision, MoveModels, Pick, PlacePoint
from wartable.engine.views import View


@dataclass(frozen=True)
class RandomBot:
    """It picks among the options evenly, and sends units towards anywhere on the table."""

    seed: int

    def decide(self, view: View, decision: Decision[Any]) -> Answer:
        """A legal answer, drawn at random."""
        chance = random.Random(derive_seed(self.seed, view.decisions))
        match decision:
            case Pick(options=options, least=least, most=most):
                return Picked(tuple(chance.sample(range(len(options)), chance.randint(least, most))))
            case Allocate(options=options, total=total):
                shares = Counter(chance.choices(range(len(options)), k=total))
                return Shared(tuple(shares[index] for index in range(len(options))))
            case PlacePoint(candidates=candidates):
                return Pointed(chance.choice(candidates))
            case MoveModels():
                levels = sorted({0.0, *(floor.height for piece in view.table.terrain for floor in piece.floors)})
                goal = chance.uniform(0, view.table.width), chance.uniform(0, view.table.depth)
                return decision.toward(goal, chance.choice(levels))
        suggestion: Answer = decision.suggest()
        return suggestion
