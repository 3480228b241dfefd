"""What a training run is told to do."""

from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

Count = Annotated[int, Field(ge=1, le=10_000)]
Share = Annotated[float, Field(ge=0, le=1)]
Weight = Annotated[float, Field(ge=-1000, le=1000)]
Steps = Annotated[int, Field(ge=0, le=2**62)]


class Settings(BaseModel):
    """The recipe. docs/training.md explains it."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    seed: Annotated[int, Field(ge=0)] = 0
    opponents: Annotated[tuple[str, ...], Field(min_length=1)] = ("greedy", "greedy", "encircler", "defender")
    teacher: str | None = "encircler"
    imitation_steps: Steps = 120_000
    imitation_share: Share = 0.25  # of the budget, where that is less

    games: Count = 128
    rollout_turns: Count = 40
    batch_size: Annotated[int, Field(ge=2)] = 512
    epochs: Count = 2
    learning_rate: Share = 1e-3
    gamma: Share = 0.98
    gae_lambda: Share = 0.9
    clip_range: Share = 0.2
    entropy_weight: Weight = 0.002
    value_weight: Weight = 0.5
    label_smoothing: Share = 0.1

    territory_weight: Weight = 4.0
    supply_weight: Weight = 1.0
    outcome_weight: Weight = 1.0


class Budget(BaseModel):
    """Totals for the whole run, which ends at whichever comes first."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    seconds: Annotated[float, Field(gt=0)] | None = None
    steps: Annotated[int, Field(gt=0)] | None = None

    @model_validator(mode="after")
    def _check_that_it_ends(self) -> Self:
        if self.seconds is None and self.steps is None:
            raise ValueError("a budget needs seconds or steps")
        return self

    def spent(self, seconds: float, steps: int) -> float:
        """The share that is used up, from 0 to 1."""
        shares = [used / limit for used, limit in ((seconds, self.seconds), (steps, self.steps)) if limit]
        return min(1.0, max(shares))

    def after(self, seconds: float, steps: int) -> "Budget":
        """This much again, on top of what a run has used."""
        return Budget(
            seconds=self.seconds and self.seconds + seconds, steps=self.steps and self.steps + steps
        )
