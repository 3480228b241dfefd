"""Makes a run's weights those that come with the package: `python -m tools.bundle RUN NAME`."""

import sys
from pathlib import Path

from supplyline.files import write_atomically
from supplyline_agents.learned.bundled import weights_file
from supplyline_agents.learned.checkpoints import AGENT_FILE


def bundle(run: Path, name: str) -> None:
    write_atomically(weights_file(name), (run / AGENT_FILE).read_bytes())


if __name__ == "__main__":
    bundle(Path(sys.argv[1]), sys.argv[2])
