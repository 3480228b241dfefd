"""Self-play with stable-baselines3's stock PPO, through SuperSuit. Each side is one of SB3's environments.

pip install supersuit
python examples/train_supersuit.py

This PPO knows nothing of masks or of units, so it learns far more slowly than `supplyline train`.
"""

import supersuit
from stable_baselines3 import PPO

import supplyline

GAMES, STEPS = 4, 12_800


def score_against_random(model, games=30):
    """Red follows the policy, and blue picks any legal choice."""
    env, total = supplyline.parallel_env("skirmish"), 0
    for seed in range(games):
        observations, infos = env.reset(seed)
        while env.agents:
            red = model.predict(observations["red"])[0]
            blue = env.action_space("blue").sample(infos["blue"]["action_mask"])
            observations, _, _, _, infos = env.step({"red": red, "blue": blue})
        total += {"red": 1, "blue": 0, None: 0.5}[env.game.winner]
    return total / games


def main():
    env = supersuit.pettingzoo_env_to_vec_env_v1(supplyline.parallel_env("skirmish"))
    env = supersuit.concat_vec_envs_v1(env, GAMES, base_class="stable_baselines3")
    # Unseeded, the copies would all play the same maps. PPO's own `seed` does not get through SuperSuit.
    env.venv.reset(seed=0)

    model = PPO("MultiInputPolicy", env, n_steps=160, batch_size=320, n_epochs=3, gamma=0.95)
    print(f"score against random play, before: {score_against_random(model):.2f}")
    model.learn(STEPS)
    print(f"after {model.num_timesteps:,} steps: {score_against_random(model):.2f}")


if __name__ == "__main__":
    main()
