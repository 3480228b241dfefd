"""Each kind of map's layers and board."""

import dataclasses

from ..format.schema import MapSpec, ScenarioSpec
from .globe import GlobeBoard
from .grids import Layers, read_layers
from .hexes import HexBoard
from .squares import SquareBoard
from .territories import TerritoryBoard, territory_layers
from .theatre import world_layers


def layers_of(spec: ScenarioSpec) -> Layers:
    if spec.map.board == "territories":
        return territory_layers(spec)
    layers = world_layers(spec) if spec.map.world else read_layers(spec)
    return dataclasses.replace(layers, naval=spec.map.board == "hex")


def board_of(spec: MapSpec, layers: Layers) -> SquareBoard:
    if spec.board == "territories":
        return TerritoryBoard.of(spec)
    if spec.world:
        return GlobeBoard.of(spec.world)
    rows, columns = layers.terrain.shape
    return (HexBoard if spec.board == "hex" else SquareBoard)(rows, columns, spec.cell_km)
