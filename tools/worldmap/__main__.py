"""The command line: python -m tools.worldmap FOLDER."""

import argparse
from pathlib import Path

from supplyline.scenario.atlas import WORLD_FOLDER

from .build import build_atlas
from .errors import BuildError
from .sources import Sources
from .writing import write_atlas


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.worldmap", description="Build the world grid.")
    parser.add_argument(
        "folder", type=Path, help="the folder of source files, or the one that holds it as geo/"
    )
    parser.add_argument("--out", type=Path, default=WORLD_FOLDER, help="default: the package's data")
    options = parser.parse_args(arguments)
    try:
        atlas = build_atlas(Sources(options.folder))
        write_atlas(atlas, options.out)
    except (BuildError, OSError) as error:
        parser.exit(1, f"error: {error}\n")
    print(f"Wrote {len(atlas.countries)} countries and {len(atlas.cities)} cities to {options.out}")


if __name__ == "__main__":
    main()
