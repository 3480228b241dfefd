"""The policy and value network: one small network shared by all units, for an army or map of any size."""

import torch
from torch import Tensor, nn

from supplyline import split_rows
from supplyline.internal import CHOICE_FEATURES, CHOICES, ROW_WIDTH, SIDE_FEATURES, RewardTerm

from .armies import Armies
from .reading import read_choices

MASKED_LOGIT = -1e4  # finite, so that a masked choice adds 0 to the entropy and not NaN


class UnitNetwork(nn.Module):
    """Each unit reads its row and the army's mean, and from them says what it wants in a candidate."""

    def __init__(self, width: int = 128, choice_width: int = 16) -> None:
        super().__init__()
        self.shape = {"width": width, "choice_width": choice_width}
        self.read_row = nn.Linear(ROW_WIDTH, width)
        self.read_army = nn.Linear(width + SIDE_FEATURES, 2 * width)
        self.brief = nn.Linear(2 * width, width, bias=False)
        self.think = nn.Linear(width, width)
        self.think_again = nn.Linear(width, width)
        self.read_choice = nn.Linear(CHOICE_FEATURES, choice_width, bias=False)
        self._wants = [CHOICES, CHOICE_FEATURES, choice_width, choice_width]
        self.want = nn.Linear(width, sum(self._wants))
        self.critic = nn.Sequential(
            nn.Linear(2 * width + 2 * SIDE_FEATURES, width), nn.ReLU(), nn.Linear(width, len(RewardTerm))
        )
        for layer in (self.read_row, self.read_army, self.think, self.read_choice):
            nn.init.kaiming_normal_(layer.weight)
        nn.init.zeros_(self.want.weight)
        nn.init.zeros_(self.want.bias)

    def forward(self, armies: Armies) -> tuple[Tensor, Tensor]:
        """Log-probabilities shaped (rows, choices), and a summary of each army for `values`."""
        units = self.read_row(armies.rows).relu_()
        summaries = self.read_army(torch.cat([_means(units, armies), armies.sides], -1)).relu_()
        units = self.think(units).add_(self.brief(summaries).index_select(0, armies.owners)).relu_()
        units = units + self.think_again(units).relu_()

        by_place, by_feature, biases, wants = self.want(units).split(self._wants, -1)
        features = split_rows(armies.rows)[1].transpose(1, 2)
        logits = by_place + torch.bmm(by_feature.unsqueeze(1), features).squeeze(1)
        logits = logits + read_choices(armies.rows, self.read_choice.weight, biases, wants)
        return logits.masked_fill_(armies.masked, MASKED_LOGIT).log_softmax(-1), summaries

    def values(self, armies: Armies, summaries: Tensor, enemies: Tensor) -> Tensor:
        """What is still to come of each part of the reward, shaped (sides, parts).

        `enemies` are the other alliances' own side columns. Only training knows those, and needs values.
        """
        return self.critic(torch.cat([summaries, armies.sides, enemies], -1))


def _means(units: Tensor, armies: Armies) -> Tensor:
    sides = len(armies.sides)
    totals = units.new_zeros(sides, units.shape[1]).index_add_(0, armies.owners, units)
    return totals / armies.owners.bincount(minlength=sides).clamp(min=1).unsqueeze(-1)
