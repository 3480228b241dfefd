"""Self-play with stable-baselines3's stock PPO, through SuperSuit. Each side is one of SB3's environments.

pip install ".[train]" supersuit
python examples/train_supersuit.py [SCENARIO]

This PPO knows nothing of masks or of units, so it learns far more slowly than `supplyline train`.
"""

import sys

import supersuit
from pettingzoo.utils import BaseParallelWrapper
from stable_baselines3 import PPO

import supplyline

GAMES, STEPS = 4, 12_800


class StayToTheEnd(BaseParallelWrapper):
    """SuperSuit needs every side at every step, and its own `black_death_v3` takes no dict observations.

    A side that is out keeps its last observation and earns nothing, and terminates when the game is over.
    """

    def reset(self, seed=None, options=None):
        self._observations, self._infos = self.env.reset(seed, options)
        self._out = set()
        return dict(self._observations), dict(self._infos)

    @property
    def agents(self):
        return self.possible_agents if self.env.agents else []

    def step(self, actions):
        observations, rewards, terminated, _, infos = self.env.step(
            {side: actions[side] for side in self.env.agents}
        )
        sides, over = self.possible_agents, not self.env.agents
        for side in self._out:
            last = self._infos[side]
            infos[side] = last | {"reward_parts": dict.fromkeys(last["reward_parts"], 0.0)}
        self._observations, self._infos = self._observations | observations, infos
        self._out |= {side for side in terminated if terminated[side]}
        return (
            dict(self._observations),
            {side: rewards.get(side, 0.0) for side in sides},
            {side: over and side in self._out for side in sides},
            {side: over and side not in self._out for side in sides},
            infos,
        )


def score_against_random(model, scenario, games=30):
    """The first side follows the policy, and the others pick any legal choice."""
    env, total = supplyline.parallel_env(scenario), 0
    learner = env.possible_agents[0]
    for seed in range(games):
        observations, infos = env.reset(seed)
        while learner in env.agents:
            actions = {side: env.action_space(side).sample(infos[side]["action_mask"]) for side in env.agents}
            actions[learner] = model.predict(observations[learner])[0]
            observations, _, _, _, infos = env.step(actions)
        total += (infos[learner]["outcome"] + 1) / 2
    return total / games


def main(scenario="skirmish"):
    env = supersuit.pettingzoo_env_to_vec_env_v1(StayToTheEnd(supplyline.parallel_env(scenario)))
    env = supersuit.concat_vec_envs_v1(env, GAMES, base_class="stable_baselines3")

    model = PPO("MultiInputPolicy", env, n_steps=160, batch_size=320, n_epochs=3, gamma=0.95)
    print(f"score against random play, before: {score_against_random(model, scenario):.2f}")
    model.learn(STEPS)
    print(f"after {model.num_timesteps:,} steps: {score_against_random(model, scenario):.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
