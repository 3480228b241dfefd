"""Self-play PPO through TorchRL's PettingZoo wrapper. Both sides share one small network.

pip install ".[train]" torchrl
python examples/train_torchrl.py
"""

import torch
from tensordict.nn import TensorDictModule
from torch import nn
from torchrl.envs import ExplorationType, PettingZooWrapper
from torchrl.modules import MaskedCategorical, ProbabilisticActor
from torchrl.objectives import ClipPPOLoss

import supplyline

ROUNDS, TURNS_A_ROUND, EPOCHS, BATCH_SIZE = 15, 400, 4, 100


class Policy(nn.Module):
    """Scores each candidate from its own features and its unit's, so one network plays every unit."""

    def __init__(self, width=32):
        super().__init__()
        self.read_unit = nn.Linear(len(supplyline.UnitFeature), width)
        self.read_choice = nn.Linear(len(supplyline.ChoiceFeature), width)
        self.score = nn.Linear(width, 1)

    def forward(self, rows):
        units, choices = supplyline.split_rows(rows)
        return self.score((self.read_unit(units).unsqueeze(-2) + self.read_choice(choices)).relu()).squeeze(
            -1
        )


def whole_army(logits, mask):
    """A side's action is a choice for each slot."""
    return torch.distributions.Independent(MaskedCategorical(logits=logits, mask=mask), 1)


def score_against_random(actor, env, games=30):
    """Red follows the policy, and blue picks any legal choice."""

    def play(step):
        legal = step["sides", "action_mask"][1]
        actor(step)["sides", "action"][1] = MaskedCategorical(logits=legal * 0.0, mask=legal).sample()
        return step

    total = 0
    for _ in range(games):
        with torch.no_grad():
            env.rollout(env.scenario.turns, play, trust_policy=True)
        total += {"red": 1, "blue": 0, None: 0.5}[env.game.winner]
    return total / games


def main():
    torch.manual_seed(0)
    env = PettingZooWrapper(supplyline.parallel_env("skirmish"), group_map={"sides": ["red", "blue"]}, seed=0)
    actor = ProbabilisticActor(
        TensorDictModule(Policy(), [("sides", "observation", "units")], [("sides", "logits")]),
        in_keys={"logits": ("sides", "logits"), "mask": ("sides", "action_mask")},
        out_keys=[env.action_key],
        distribution_class=whole_army,
        default_interaction_type=ExplorationType.RANDOM,
        return_log_prob=True,
    )
    value = nn.Sequential(nn.Linear(len(supplyline.SideFeature), 32), nn.ReLU(), nn.Linear(32, 1))
    critic = TensorDictModule(value, [("sides", "observation", "side")], [("sides", "value")])
    ppo = ClipPPOLoss(
        actor, critic, entropy_bonus=False, normalize_advantage=True, normalize_advantage_exclude_dims=[-2]
    )
    ppo.set_keys(**{key: ("sides", key) for key in ("action", "reward", "done", "terminated", "value")})
    ppo.make_value_estimator(gamma=0.95, lmbda=0.8)
    optimizer = torch.optim.Adam(ppo.parameters(), 3e-3)

    print(f"score against random play, before: {score_against_random(actor, env):.2f}")
    for _ in range(ROUNDS):
        with torch.no_grad():
            turns = env.rollout(TURNS_A_ROUND, actor, break_when_any_done=False)
            ppo.value_estimator(turns, params=ppo.critic_network_params)
        for _ in range(EPOCHS):
            for rows in torch.randperm(TURNS_A_ROUND).split(BATCH_SIZE):
                losses = ppo(turns[rows])
                optimizer.zero_grad()
                (losses["loss_objective"] + losses["loss_critic"]).backward()
                optimizer.step()
    print(f"after {ROUNDS * TURNS_A_ROUND:,} turns: {score_against_random(actor, env):.2f}")


if __name__ == "__main__":
    main()
