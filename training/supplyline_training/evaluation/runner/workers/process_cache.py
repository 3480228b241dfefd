"""Keeping isolated agents' processes between tasks, since each takes seconds to start and warm up."""

import contextlib
import threading
from collections.abc import Callable, Hashable, Iterator

from supplyline_agents.internal import IsolatedAgent

MOST_IDLE = 6

_lock = threading.Lock()
_idle: dict[IsolatedAgent, tuple[Hashable, threading.Timer]] = {}


@contextlib.contextmanager
def borrowed(
    key: Hashable, make: Callable[[], IsolatedAgent], idle_seconds: float
) -> Iterator[IsolatedAgent]:
    """An agent that was put back under this key not long ago, or else a new one."""
    agent = _take(key) or make()
    try:
        yield agent
        agent.leave()
    except BaseException:
        agent.close()
        raise
    timer = threading.Timer(idle_seconds, _discard, [agent])
    timer.daemon = True
    with _lock:
        _idle[agent] = key, timer
        timer.start()
        oldest = list(_idle)[:-MOST_IDLE]
    for spare in oldest:
        _discard(spare)


def clear_process_cache() -> None:
    for agent in list(_idle):
        _discard(agent)


def _take(key: Hashable) -> IsolatedAgent | None:
    with _lock:
        if agent := next((agent for agent, (its_key, _) in _idle.items() if its_key == key), None):
            _idle.pop(agent)[1].cancel()
        return agent


def _discard(agent: IsolatedAgent) -> None:
    with _lock:
        if agent in _idle:
            _idle.pop(agent)[1].cancel()
            agent.close()
