"""A stand-in for a user's agent, which passes each call on to the agent's own process."""

import contextlib
from typing import Any, NamedTuple

from supplyline import View
from supplyline.game.answers import Answer

from ..base import Result
from ..names import AgentError
from .process import AgentProcess, overran
from .protocol import FaultKind, ForfeitError, Request
from .wire import answer_from_json

LOADING_SECONDS = 120
LEAST_PATIENCE = 10
PATIENCE_IN_TURNS = 10
GRACE_SECONDS = 1  # for an answer that was in time to arrive


class Program(NamedTuple):
    """`name` is `file.py:Class` or `module:Class`, as seen from `folder`. A `digest` pins its code."""

    name: str
    folder: str
    digest: str | None = None


class IsolatedAgent:
    """Any call raises `ForfeitError` if the agent hangs, crashes, prints or returns rubbish.

    An instance is built at the first `reset`, and lasts until `leave`. Before the first, another acts on
    `practice` off the clock, so that whatever the agent loads or compiles on first use is ready.
    """

    def __init__(self, program: Program, turn_seconds: float, practice: View | None = None) -> None:
        self._program = program
        self._turn_seconds = turn_seconds
        self._patience = max(LEAST_PATIENCE, PATIENCE_IN_TURNS * turn_seconds)
        self._practice = practice
        self._process: AgentProcess | None = None
        self._is_built = False
        self.digest = program.digest

    def reset(self, seed: int) -> None:
        self._start()
        if not self._is_built:
            self._is_built = True
            self._ask(Request.BUILD, seed, self._patience)
        self._ask(Request.RESET, seed, self._patience)

    def act(self, view: View) -> Answer:
        reply = self._ask(Request.ACT, view, self._turn_seconds + GRACE_SECONDS)
        if not isinstance(reply.get("seconds"), float) or reply["seconds"] > self._turn_seconds:
            raise overran(Request.ACT)
        return answer_from_json(reply.get("answer"), len(view.observation["legal"]))

    def finish(self, result: Result) -> None:
        self._ask(Request.FINISH, result, self._patience)

    def leave(self) -> None:
        """Drop the instance, and keep the process for the next."""
        if self._is_built and self._process and self._process.alive:
            with contextlib.suppress(ForfeitError):
                self._process.ask(Request.LEAVE, None, self._patience)
        self._is_built = False

    def close(self) -> None:
        if self._process:
            self._process.close()

    def _ask(self, request: Request, argument: Any, seconds: float) -> dict[str, Any]:
        assert self._process is not None
        reply = self._process.ask(request, argument, seconds)
        if "unfit" in reply:
            raise AgentError(reply["unfit"])
        if self._process.printed and request != Request.LOAD:
            text = self._process.printed.decode(errors="replace").partition("\n")[0]
            raise ForfeitError(FaultKind.PRINT, f"{request} wrote to standard output: {text}")
        return reply

    def _start(self) -> None:
        while not (self._process and self._process.alive):
            self._process, self._is_built = AgentProcess(self._program.folder), False
            self._load()
            if self._practice:
                with contextlib.suppress(ForfeitError):
                    self._process.ask(Request.PRACTISE, self._practice, self._patience)
                if not self._process.alive:
                    self._practice = None  # it would only hang or die again

    def _load(self) -> None:
        name = self._program.name
        try:
            digest = self._ask(Request.LOAD, name, max(LOADING_SECONDS, self._patience)).get("digest")
        except ForfeitError as fault:
            raise AgentError(f"{name} cannot be loaded: {fault}") from None
        if self.digest not in (None, digest):
            raise AgentError(f"the code of {name} in {self._program.folder} has changed since the run began")
        self.digest = digest
