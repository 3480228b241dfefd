"""The agent that a run imitates at first."""

import numpy as np

from supplyline import Choice
from supplyline.internal import checked_actions
from supplyline_agents import AgentError, BatchAgent, load_agent
from supplyline_agents.internal import AgentSpec, Array, Observations, agent_name, blamed_on


class Teacher:
    def __init__(self, spec: AgentSpec) -> None:
        name, agent = agent_name(spec), load_agent(spec)
        if not isinstance(agent, BatchAgent):
            raise AgentError(f"{name} cannot be imitated: a teacher must be a supplyline_agents.BatchAgent")
        self._name, self._agent = name, agent
        with blamed_on(name):
            agent.reset(0)

    def choices(self, observations: Observations) -> Array:
        """A masked choice is taught as what it comes to in play: carrying on."""
        with blamed_on(self._name):
            chosen = self._agent.act_batch(observations)
            chosen = checked_actions(chosen, observations["legal"].shape[:-1], "its actions").astype(np.int64)
        legal = np.take_along_axis(observations["legal"], chosen[..., None], -1)[..., 0]
        return np.where(legal, chosen, Choice.CARRY_ON.value)
