"""What a training run is told to do."""

from pydantic import BaseModel, ConfigDict


class Settings(BaseModel):
    """The recipe. docs/training.md explains it."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    seed: int = 0
    opponents: tuple[str, ...] = ("greedy", "greedy", "encircler", "defender")
    teacher: str | None = "encircler"
    imitation_steps: int = 120_000
    imitation_share: float = 0.25  # of the budget, where that is less

    games: int = 128
    rollout_turns: int = 40
    batch_size: int = 512
    epochs: int = 2
    learning_rate: float = 1e-3
    gamma: float = 0.98
    gae_lambda: float = 0.9
    clip_range: float = 0.2
    entropy_weight: float = 0.002
    value_weight: float = 0.5
    label_smoothing: float = 0.1

    territory_weight: float = 4.0
    supply_weight: float = 1.0
    outcome_weight: float = 1.0


class Budget(BaseModel):
    """Totals for the whole run, which ends at whichever comes first."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    seconds: float | None = None
    steps: int | None = None

    def spent(self, seconds: float, steps: int) -> float:
        """The share that is used up, from 0 to 1."""
        shares = [used / limit for used, limit in ((seconds, self.seconds), (steps, self.steps)) if limit]
        return min(1.0, max(shares))

    def after(self, seconds: float, steps: int) -> "Budget":
        """This much again, on top of what a run has used."""
        return Budget(
            seconds=self.seconds and self.seconds + seconds, steps=self.steps and self.steps + steps
        )
