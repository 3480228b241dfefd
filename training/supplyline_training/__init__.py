"""Whatever plays many games: training, evaluation and the command line."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .learning.vec_env import make_vec_env

__all__ = ["make_vec_env"]


def __getattr__(name: str) -> Any:
    # Fetched on first use, so that commands which do not train never wait for PyTorch.
    if name == "make_vec_env":
        from .learning.vec_env import make_vec_env

        return make_vec_env
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
