import shutil

import numpy as np
import pytest

from supplyline.scenario.atlas import LAYERS, centre_of, load_atlas
from tools.worldmap import sources
from tools.worldmap.__main__ import main
from tools.worldmap.raster import trace
from tools.worldmap.routing import cheapest_line
from tools.worldmap.topology import regions


def failure(capsys, folder, out):
    with pytest.raises(SystemExit, match="1"):
        main([str(folder), "--out", str(out)])
    assert not out.exists()
    return capsys.readouterr().err


def test_the_builder_reproduces_the_shipped_grid(geo, tmp_path):
    main([str(geo.parent), "--out", str(tmp_path)])
    built, shipped = load_atlas(tmp_path), load_atlas()
    assert [layer for layer in LAYERS if (getattr(built, layer) != getattr(shipped, layer)).any()] == []
    assert (built.countries, built.cities) == (shipped.countries, shipped.cities)


def test_a_missing_folder_is_named(capsys, tmp_path):
    assert "absent is not a folder" in failure(capsys, tmp_path / "absent", tmp_path / "out")


def test_a_missing_source_is_named(capsys, tmp_path):
    for name in set(sources.FILES) - {sources.ELEVATION}:
        (tmp_path / name).touch()
    assert f"lacks {sources.ELEVATION};" in failure(capsys, tmp_path, tmp_path / "out")


def test_a_damaged_source_is_named(capsys, tmp_path):
    for name in sources.FILES:
        (tmp_path / name).write_text("damaged")
    assert "ne_50m_land.geojson.gz is not gzipped GeoJSON" in failure(capsys, tmp_path, tmp_path / "out")


def test_a_city_that_cannot_be_found_is_named(geo, capsys, tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "PATCHES", shutil.copytree(sources.PATCHES, tmp_path / "patches"))
    with (sources.PATCHES / "cities.toml").open("a") as cities:
        cities.write("Atlantis = 5\n")
    assert "the gazetteers lack Atlantis" in failure(capsys, geo, tmp_path / "out")


def test_a_traced_line_takes_only_side_steps():
    line = trace([[centre_of(100, 100), centre_of(95, 108)]])
    assert line.sum() == 5 + 8 + 1
    assert len(set(regions(line)[line])) == 1


def test_regions_join_across_the_date_line():
    labels = regions(np.array([[True, False, True, False, True]]))[0]
    assert labels[0] == labels[4] != labels[2]


def test_a_line_steps_diagonally_only_between_passable_cells():
    def cells(cost):
        return cheapest_line(np.array(cost), (1, 1), (0, 0))[0]

    assert cells([[1, 9], [9, 1]]) == [(0, 0), (1, 1)]
    assert cells([[1, 0], [9, 1]]) == [(0, 0), (1, 0), (1, 1)]
    assert cells([[1, 0], [0, 1]]) == []
