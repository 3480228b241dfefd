"""Plays a million random turns over the bundled scenarios, with invariants and array bounds checked."""

import argparse
import os

# Numba reads this when it is first imported.
os.environ["NUMBA_BOUNDSCHECK"] = "1"

from supplyline import bundled_scenarios
from supplyline.engine.codes import EventKind, Mission

from .runs import Outcome, bounds_are_checked, run


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.soak", description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=bundled_scenarios(), help="by default, all")
    parser.add_argument("--share", type=float, default=1.0, help="of the million; 0.01 is a short run")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    if not bounds_are_checked():
        raise SystemExit("an index out of bounds raised nothing, so this build cannot be soaked")

    print(f"{'scenario':<16}{'turns':>10}{'CPU s':>8}  {'MB after each quarter':<24}fault")
    outcomes = []
    for name in arguments.scenarios:
        outcomes.append(outcome := run(name, arguments.share, arguments.seed))
        memory = " ".join(f"{megabytes:.0f}" for megabytes in outcome.megabytes)
        row = f"{name:<16}{outcome.soak.turns:>10,}{outcome.seconds:>8.1f}  {memory:<24}"
        print(row + (outcome.fault or "none"), flush=True)
    _sum_up(outcomes)
    raise SystemExit(any(outcome.fault for outcome in outcomes))


def _sum_up(outcomes: list[Outcome]) -> None:
    soaks = [outcome.soak for outcome in outcomes]
    turns, seconds = sum(soak.turns for soak in soaks), sum(outcome.seconds for outcome in outcomes)
    print(f"{'all':<16}{turns:>10,}{seconds:>8.1f}")
    unseen = [kind.label for kind in EventKind if not any(soak.kinds_seen[kind] for soak in soaks)]
    unseen += [task.label for task in Mission if not any(soak.missions_seen[task] for soak in soaks)]
    print(f"Events and missions that never came up: {', '.join(unseen) or 'none'}")


if __name__ == "__main__":
    main()
