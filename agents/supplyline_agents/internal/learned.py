"""The part of the door that leads to networks, apart so that only their users wait for its imports."""

# ruff: noqa: F401
from ..learned.agent import LearnedAgent
from ..learned.armies import Armies, pack, sample
from ..learned.checkpoints import (
    AGENT_FILE,
    Checkpoint,
    list_checkpoints,
    load_checkpoint,
    save_checkpoint,
    save_network,
)
from ..learned.network import UnitNetwork
from ..learned.tensor_files import CheckpointError, UnknownVersionError
