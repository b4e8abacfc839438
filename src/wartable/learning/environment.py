"""The environment itself: whose turn it is to act, and what each agent has earned."""

import math
import operator
import secrets
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, SupportsIndex

import numpy as np
from gymnasium import spaces
from gymnasium.utils import EzPickle
from pettingzoo import AECEnv

from wartable.armies.army import Army
from wartable.bots.bot import Bot
from wartable.dice import derive_seed
from wartable.engine.answers import Fault, IllegalAnswerError
from wartable.engine.game import Game
from wartable.engine.narration.narrator import Narrator
from wartable.engine.record import Record
from wartable.engine.retelling import muster_of
from wartable.engine.setup import OwnMission
from wartable.errors import BadInputError, unknown
from wartable.learning.answering import Choosing, answering
from wartable.learning.candidates import Offer
from wartable.learning.features import FEATURES, GRID
from wartable.learning.observation import observation
from wartable.learning.rewards import earnings
from wartable.rulesets.registry import new_game, set_up
from wartable.table.terrain import Table

_SEEDS = 10**9


class BattleEnv(AECEnv[str, dict[str, Any], SupportsIndex | None], EzPickle):
    """Battles between the same armies. Each episode's seed rolls the mission and the terrain, unless they are given.

    `opponent` makes a bot from a seed, to play every army but the first. `actions` is the size of the action space.
    `vp_reward` is paid for each victory point gained on the enemy. With `ask_routine`, no Decision is left to its
    suggestion.
    """

    metadata: ClassVar[dict[str, Any]] = {  # type: ignore[misc]
        "name": "wartable_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }
    features = FEATURES

    def __init__(
        self,
        armies: Sequence[Army],
        *,
        mission: str | OwnMission | None = None,
        table: Table | None = None,
        ceiling: bool | None = None,
        battlezone: str | None = None,
        opponent: Callable[[int], Bot] | None = None,
        actions: int = 64,
        vp_reward: float = 0.0,
        ask_routine: bool = False,
        render_mode: str | None = None,
    ) -> None:
        options = {name: value for name, value in locals().items() if name != "self"}
        EzPickle.__init__(self, **options)
        if not isinstance(actions, int) or actions < 2:
            raise BadInputError(f"An agent needs 2 actions or more to choose from, not {actions!r}.")
        if not math.isfinite(vp_reward):
            raise BadInputError(f"The reward for a victory point must be a finite number, not {vp_reward}.")
        if not (opponent is None or callable(opponent)):
            raise BadInputError(f"The opponent must make a bot from a seed, as wartable.GreedyBot does: {opponent!r}")
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise unknown("render mode", str(render_mode), self.metadata["render_modes"])
        self._armies, self._mission, self._table, self._opponent = tuple(armies), mission, table, opponent
        self._actions, self._vp_reward, self._ask_routine = actions, vp_reward, ask_routine
        self._ceiling, self._battlezone, self.render_mode = ceiling, battlezone, render_mode
        self._players = {f"player_{player}": player for player in range(1 if opponent else len(armies))}
        self.possible_agents = list(self._players)
        self._next_seed = secrets.randbelow(_SEEDS)
        units = sum(not card.terrain for card in self._new_game(0).view(None).unit_cards)
        self.observation_spaces = {agent: _observation_space(units, actions) for agent in self._players}
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self._players}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """The same for every agent and every episode."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """Action k takes the candidate in row k of the observation."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:  # noqa: ARG002
        """Begin the battle that has this seed, or with none, one that follows from the last. It has no options."""
        seed = self._next_seed if seed is None else int(seed)
        self._next_seed = derive_seed(seed, "episode") % _SEEDS
        self._game = self._new_game(seed)
        self._narrator, self._told = Narrator(self._game.battle.setup, muster_of(self._game.events)), 0
        self.agents = list(self._players)
        self.truncations = dict.fromkeys(self.agents, False)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._paid = dict.fromkeys(self.agents, 0.0)
        self._course = self._play(seed)
        self._carry_on(next(self._course, None))

    def step(self, action: SupportsIndex | None) -> None:
        """Take a candidate. An action that the mask forbids is refused, and changes nothing."""
        if self._offer is None:
            self._was_dead_step(action)
            return
        if not isinstance(action, SupportsIndex) or action not in range(len(self._offer.candidates)):
            reason = f"take an action from 0 to {len(self._offer.candidates) - 1}, not {action!r}"
            raise IllegalAnswerError([Fault("The action mask", reason)])
        self._cumulative_rewards[self.agent_selection] = 0.0
        try:
            offer = self._course.send(operator.index(action))
        except StopIteration:
            offer = None
        self._carry_on(offer)

    def observe(self, agent: str) -> dict[str, Any]:
        """What an agent sees. One that has nothing to decide is shown action 0 alone, so that no mask is empty."""
        offer = self._offer if agent == self.agent_selection else None
        mask = np.arange(self._actions) < (len(offer.candidates) if offer else 1)
        seen = observation(self._game.view(self._players[agent]), offer, self._actions)
        return {"observation": seen, "action_mask": mask.astype(np.int8)}

    def render(self) -> str | None:
        """The report of what a spectator has seen since the last call: given as text, or printed."""
        if self.render_mode is None:
            raise BadInputError("Make the environment with render_mode='ansi' or 'human' to render it.")
        happened, self._told = self._game.events[self._told :], len(self._game.events)
        lines = self._narrator.go_on(self._game.view(None).filtered(happened))
        text = "".join(f"{''.join(filter(str.isprintable, line.text))}\n" for line in lines)
        return text if self.render_mode == "ansi" else print(text, end="")

    def close(self) -> None:
        """There is nothing to release."""

    def record(self) -> Record:
        """The episode so far, for `write_record`."""
        return self._game.record()

    def _new_game(self, seed: int) -> Game:
        return new_game(
            set_up(
                self._armies,
                seed=seed,
                mission=self._mission,
                table=self._table,
                ceiling=self._ceiling,
                battlezone=self._battlezone,
            )
        )

    def _play(self, seed: int) -> Choosing[None]:
        """The whole battle, as the Offers that are put to its agents."""
        game, opposed = self._game, range(len(self._players), len(self._armies))
        bots = {each: self._opponent(derive_seed(seed, "bot", each)) for each in opposed} if self._opponent else {}
        while decision := game.decision:
            view = game.view(decision.player)
            if decision.player in bots:
                game.answer(bots[decision.player].decide(view, decision))
            elif decision.routine and not self._ask_routine:
                game.answer(decision.suggest())
            else:
                game.answer((yield from answering(view, decision, self._actions)))

    def _carry_on(self, offer: Offer | None) -> None:
        """Pay what has been earned, and turn to the agent who has an Offer. There is none once the battle is over."""
        self._offer, decision, outcome = offer, self._game.decision, self._game.outcome
        earned = {agent: earnings(self._game, player, self._vp_reward) for agent, player in self._players.items()}
        self.rewards, self._paid = {agent: earned[agent] - self._paid[agent] for agent in earned}, earned
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(self.agents, outcome is not None)
        self.infos = {agent: {"outcome": outcome} if outcome else {} for agent in self.agents}
        self.agent_selection = self.possible_agents[decision.player if decision else 0]
        if offer and decision:
            labels = tuple(candidate.option.label for candidate in offer.candidates)
            self.infos[self.agent_selection] = {"prompt": decision.prompt, "labels": labels}
        if self.render_mode == "human":
            self.render()


def _observation_space(units: int, actions: int) -> spaces.Dict:
    shapes = {
        "battle": (len(FEATURES["battle"]),),
        "units": (units, len(FEATURES["units"])),
        "map": (len(FEATURES["map"]), *GRID),
        "candidates": (actions, len(FEATURES["candidates"])),
    }
    seen = spaces.Dict({name: spaces.Box(-1, 1, shape, np.float32) for name, shape in shapes.items()})
    return spaces.Dict({"observation": seen, "action_mask": spaces.Box(0, 1, (actions,), np.int8)})
