"""Reading the lists and ranges that `supplyline balance` takes."""

import math
from collections import Counter
from collections.abc import Iterable
from typing import Any

from supplyline import Scenario
from supplyline.internal import with_home

from ...errors import UsageError
from ...evaluation.balance.plan import Span, span_of
from ..values import parse_value, parse_values


def parse_agents(text: str) -> list[str]:
    agents = [with_home(agent.strip()) for agent in text.split(",")]
    if not all(agents):
        raise UsageError(f"--agents takes names with commas between, as in greedy,encircler, not {text!r}")
    if repeated := [agent for agent, times in Counter(agents).items() if times > 1]:
        raise UsageError(f"--agents names {repeated[0]} twice; give it once")
    return agents


def parse_sweep(assignments: Iterable[str] | None) -> dict[str, list[Any]]:
    sweep = {}
    for assignment in assignments or ():
        key, _, text = (part.strip() for part in assignment.partition("="))
        if not (key and all(word.strip() for word in text.split(","))):
            raise UsageError(f"--vary takes KEY=V1,V2, as in rules.stack_limit=2,3,4, not {assignment!r}")
        if key in sweep:
            raise UsageError(f"--vary names {key} twice; give all of its values in one list")
        sweep[key] = parse_values(text)
    return sweep


def parse_span(scenario: Scenario, assignment: str) -> Span:
    key, _, text = (part.strip() for part in assignment.partition("="))
    try:
        low, high = sorted(map(_number, text.split(":")))
    except (ValueError, OverflowError):
        low = high = 0
    if not key or low == high:
        example = "KEY=LOW:HIGH with two different numbers, as in sides.blue.power=0.5:2"
        raise UsageError(f"--solve takes {example}, not {assignment!r}")
    return span_of(scenario, key, low, high)


def _number(text: str) -> float:
    if type(number := parse_value(text)) not in (int, float) or not math.isfinite(number):
        raise ValueError(text)
    return int(number) if number == int(number) else number
