import pickle
import sys
from functools import partial

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from pettingzoo.test import api_test, render_test, seed_test

import wartable
from tests.engine.battles import TABLE, small_setup
from wartable.rulesets.audit import audit_record

pytestmark = pytest.mark.filterwarnings("error")

ARMIES = small_setup().armies
small_env = partial(wartable.pettingzoo_env, ARMIES, table=TABLE)


def episode(env, seed=1, keen=None):
    """Play at random, but that a keen agent heads for the objective. Give each agent's rewards and last info."""
    env.reset(seed=seed)
    chance, rewards, infos = np.random.default_rng(seed), {agent: [] for agent in env.agents}, {}
    for agent in env.agent_iter():
        _, reward, terminated, _, infos[agent] = env.last(observe=False)
        rewards[agent].append(reward)
        labels = infos[agent].get("labels", ())
        if agent == keen and "Towards an objective" in labels:
            env.step(labels.index("Towards an objective"))
        else:
            env.step(None if terminated else chance.integers(len(labels)))
    return rewards, infos


@pytest.mark.parametrize(
    "options", [{}, {"actions": 5, "vp_reward": 0.1, "ask_routine": True}, {"opponent": wartable.RandomBot}], ids=str
)
def test_pettingzoos_api_test(options):
    env = small_env(**options)
    for agent in env.possible_agents:
        env.action_space(agent).seed(1)

    api_test(env)


def test_pettingzoos_seed_test():
    seed_test(small_env)


def test_pettingzoos_render_test():
    render_test(small_env)


def test_a_finished_episode_pays_the_winner_and_its_record_passes_the_audit(tmp_path):
    env = small_env(mission="heart-of-battle", render_mode="ansi")

    rewards, infos = episode(env, seed=3, keen="player_0")
    wartable.write_record(env.record(), tmp_path / "episode.record")

    record, outcome = wartable.read_record(tmp_path / "episode.record"), infos["player_0"]["outcome"]
    (winner,) = outcome.winners
    assert [rewards[f"player_{player}"][-1] for player in (winner, 1 - winner)] == [1, -1]
    assert not any(reward for each in rewards.values() for reward in each[:-1])
    assert (record.setup.seed, record.checkpoint.state.outcome, audit_record(record)) == (3, outcome, [])
    assert outcome.verdict in env.render()
    assert env.render() == ""


def test_shaping_pays_for_the_lead_as_it_is_gained_and_sums_to_zero():
    rewards, infos = episode(small_env(mission="heart-of-battle", vp_reward=0.25), seed=3, keen="player_0")

    ours, theirs = infos["player_0"]["outcome"].vp
    assert sum(rewards["player_0"]) == 0.25 * (ours - theirs) + np.sign(ours - theirs) == -sum(rewards["player_1"])
    assert any(rewards["player_0"][:-1])


def test_a_bot_can_play_the_other_side():
    rewards, infos = episode(small_env(mission="heart-of-battle", opponent=wartable.GreedyBot))

    assert (list(rewards), rewards["player_0"][-1], infos["player_0"]["outcome"].winners) == (["player_0"], -1, (1,))


def test_routine_decisions_are_asked_only_when_wanted():
    def prompts(**options):
        env, asked = small_env(opponent=wartable.GreedyBot, **options), []
        env.reset(seed=1)
        while "prompt" in (info := env.infos["player_0"]):
            asked.append(info["prompt"])
            env.step(0)
        return set(asked)

    assert prompts() < prompts(ask_routine=True)


def test_episodes_after_a_seeded_one_differ_and_repeat():
    def seeds(env):
        return [env.reset(seed=seed) or env.record().setup.seed for seed in (5, None, None)]

    env = small_env()

    assert seeds(env) == seeds(pickle.loads(pickle.dumps(env)))
    assert len(set(seeds(env))) == 3


@pytest.mark.parametrize("action", [63, -1, None, 0.0, "0"])
def test_an_action_outside_the_mask_is_refused_and_changes_nothing(action):
    env = small_env(mission="crucible-of-war")
    env.reset(seed=1)
    before = env.last()

    with pytest.raises(wartable.IllegalAnswerError, match="take an action from 0 to"):
        env.step(action)

    assert data_equivalence(env.last(), before)
    env.step(0)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"actions": 1}, "2 actions or more"),
        ({"vp_reward": float("nan")}, "finite number"),
        ({"opponent": "greedy"}, "as wartable.GreedyBot does"),
        ({"render_mode": "rgb_array"}, "no render mode 'rgb_array'"),
        ({"mission": "heart-of-batle"}, "Did you mean 'heart-of-battle'"),
    ],
)
def test_a_bad_option_is_refused_at_once(options, message):
    with pytest.raises(wartable.BadInputError, match=message):
        small_env(**options)


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo.utils.wrappers", None)

    with pytest.raises(wartable.WartableError, match=r'pip install ".\[pettingzoo\]"'):
        small_env()
