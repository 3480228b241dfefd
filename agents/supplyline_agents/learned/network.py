"""The policy and value network: one small network shared by all units, for an army or map of any size."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn

from supplyline import split_rows
from supplyline.encoding.features import CHOICE_FEATURES, CHOICES, ROW_WIDTH, SIDE_FEATURES

MASKED_LOGIT = -1e4  # finite, so that a masked choice adds 0 to the entropy and not NaN


class UnitNetwork(nn.Module):
    """Each unit reads its row and the army's mean, and from them says what it wants in a candidate."""

    def __init__(self, width: int = 96, choice_width: int = 12) -> None:
        super().__init__()
        self.shape = {"width": width, "choice_width": choice_width}
        self.read_row = nn.Linear(ROW_WIDTH, width)
        self.read_army = nn.Sequential(nn.Linear(width + SIDE_FEATURES, width), nn.ReLU())
        self.brief = nn.Linear(width, width, bias=False)
        self.think = nn.Linear(width, width)
        self.read_choice = nn.Sequential(nn.Linear(CHOICE_FEATURES, choice_width), nn.ReLU())
        self._wants = [CHOICES, CHOICE_FEATURES, choice_width]
        self.want = nn.Linear(width, sum(self._wants))
        self.value = nn.Sequential(nn.Linear(width, width), nn.ReLU(), nn.Linear(width, 1))
        nn.init.zeros_(self.want.weight)
        nn.init.zeros_(self.want.bias)

    def forward(self, observations: Mapping[str, Tensor]) -> tuple[Tensor, Tensor]:
        """Log-probabilities shaped (games, slots, choices), and values shaped (games,)."""
        rows, alive = observations["units"], observations["alive"].float().unsqueeze(-1)
        units = self.read_row(rows).relu()
        mean = (units[:, : alive.shape[1]] * alive).sum(1) / alive.sum(1).clamp(min=1)
        army = self.read_army(torch.cat([mean, observations["side"]], -1))
        units = (self.think(units) + self.brief(army).unsqueeze(1)).relu()

        by_place, by_feature, by_reading = self.want(units).split(self._wants, -1)
        choices = split_rows(rows)[1].contiguous()
        logits = by_place + _dot(choices, by_feature) + _dot(self.read_choice(choices), by_reading)
        logits = logits.masked_fill(observations["legal"] == 0, MASKED_LOGIT)
        return logits.log_softmax(-1), self.value(army).squeeze(-1)


def _dot(choices: Tensor, wants: Tensor) -> Tensor:
    return (choices * wants.unsqueeze(-2)).sum(-1)
