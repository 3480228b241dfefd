"""How often the intervals hold the truth, and the early-stopping tests err, on simulated results.

Run it from the repository's root: python -m benchmarks.coverage_of_intervals
"""

from collections import Counter

import numpy as np

from supplyline_training.evaluation.statistics.ratings import fit_ratings
from tests.training.statistics import simulated

RUNS = 2000
TRIALS = 10_000  # the sequential test runs close to its bound, and is cheap
ELOS = np.array([0, 80, -150, 250])


def measure_ratings(rng: np.random.Generator) -> None:
    everyone, one_against_all = simulated.round_robin(4), simulated.gauntlet(4)
    designs = {
        "round robin": lambda seeds: simulated.tournament(rng, ELOS, everyone, seeds),
        "round robin, many draws": lambda seeds: simulated.tournament(rng, ELOS, everyone, seeds, draws=0.7),
        "gauntlet": lambda seeds: simulated.tournament(rng, ELOS, one_against_all, seeds),
        "three sides": lambda seeds: simulated.three_sided(rng, ELOS, seeds),
    }
    for name, design in designs.items():
        truth = (simulated.three_sided_elos(ELOS) if name == "three sides" else ELOS)[1:, None]
        for seeds in (10, 25, 100):
            elo, low, high = np.array([fit_ratings(design(seeds), 4)[1:] for _ in range(RUNS)]).T
            covered, bias = ((low <= truth) & (truth <= high)).mean(), abs((elo - truth).mean(axis=1)).max()
            print(f"ratings, {name}, {seeds} seeds: {covered:.1%} covered, greatest bias {bias:.1f} Elo")


def measure_sequential_test(rng: np.random.Generator) -> None:
    for elo in (-100, 0, 30, 100):
        trials = simulated.trials(rng, elo, TRIALS)
        seeds = np.median([trial.samples for trial in trials])
        print(f"sequential test, {elo:+} Elo: {shares(t.decision for t in trials)}; median {seeds:.0f} seeds")


def measure_verdict(rng: np.random.Generator) -> None:
    alike = [(truth, truth) for truth in (0.5, 0.52, 0.53, 0.5499, 0.5501, 0.6)]
    unlike = [(0.5, 0.5501), (0.4499, 0.5501), (0.4, 0.6), (0.24, 0.74), (0.5,) * 4]
    cases = [(truths, None) for truths in alike + unlike]
    cases += [(truths, games) for truths in ((0.5, 0.5), (0.4499, 0.5501)) for games in (2000, 4000)]
    for truths, fixed in cases:
        looks = simulated.verdicts(rng, truths, RUNS, fixed)
        covered = np.mean([look.score.low <= np.mean(truths) <= look.score.high for look in looks])
        decisions = shares("disagreement" if look.disagree else look.verdict for look in looks)
        games = (
            f"--games {fixed}" if fixed else f"median {np.median([look.games for look in looks]):.0f} games"
        )
        print(f"verdict, scores {truths}: {decisions}; {covered:.1%} covered, {games}", flush=True)


def shares(decisions) -> str:
    counts = Counter(decisions)
    return ", ".join(f"{count / counts.total():.1%} {decision}" for decision, count in sorted(counts.items()))


if __name__ == "__main__":
    for measure in (measure_ratings, measure_sequential_test, measure_verdict):
        measure(np.random.default_rng(2))
