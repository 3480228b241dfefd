"""What is remembered of an opponent, as a file."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from supplyline.internal import PathLike, brief, expanded, first_fault, unknown_version, write_atomically

from ..names import AgentError

FORMAT = 1
LARGEST_FILE = 2**16


class _Versioned(BaseModel):
    format: int


class _Memory(_Versioned):
    model_config = ConfigDict(extra="forbid")

    belief: dict[str, Annotated[float, Field(ge=0, le=1)]]


def write_memory(path: PathLike, belief: dict[str, float]) -> None:
    write_atomically(path, _Memory(format=FORMAT, belief=belief).model_dump_json(indent=2).encode())


def read_memory(path: PathLike, styles: list[str]) -> list[float]:
    """The chance of each style, with 0 for one that the file leaves out."""
    try:
        with expanded(path).open("rb") as file:
            content = file.read(LARGEST_FILE)
        if (found := _Versioned.model_validate_json(content).format) != FORMAT:
            raise AgentError(unknown_version(path, "format", found, FORMAT))
        belief = _Memory.model_validate_json(content).belief
    except OSError as error:
        raise AgentError(f"{path} cannot be read: {error.strerror}") from None
    except ValidationError as error:
        cause = first_fault(error)
        raise AgentError(f"{path} is not a memory of an opponent, or is damaged ({cause})") from None
    if unknown := [style for style in belief if style not in styles]:
        raise AgentError(f"{path} has the style {brief(unknown[0])}; the known ones are {', '.join(styles)}")
    if not (total := sum(belief.values())):
        raise AgentError(f"{path} gives no style any chance")
    return [belief.get(style, 0) / total for style in styles]
