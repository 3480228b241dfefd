"""How long `supplyline tournament` takes over 2,000 skirmish games, start-up and report included.

python benchmarks/tournament.py [WORKERS]
"""

import json
import subprocess
import sys
import tempfile
import time

from supplyline import Game

GAMES = 2000
TARGET_SECONDS = 30


def main() -> None:
    workers = sys.argv[1] if len(sys.argv) > 1 else "2"
    Game("skirmish").resolve()  # compiling is not part of starting up
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "supplyline_training", "tournament", "skirmish"]
        command += [
            "encircler",
            "greedy",
            "--games",
            str(GAMES),
            "--workers",
            workers,
            "--out",
            folder,
            "--json",
        ]
        start = time.perf_counter()
        result = json.loads(subprocess.check_output(command))
        seconds = time.perf_counter() - start
    print(
        f"{result['games']:,} games on {workers} workers: {seconds:.1f} s (target: under {TARGET_SECONDS} s)"
    )


if __name__ == "__main__":
    main()
