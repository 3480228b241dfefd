"""Agents for Supplyline, and the Gymnasium environments in which one learner faces them."""

import gymnasium

from .base import Agent, BatchAgent, Result
from .loading import builtin_agents, load_agent
from .names import AgentError
from .search.agent import Search

__all__ = ["Agent", "AgentError", "BatchAgent", "Result", "Search", "builtin_agents", "load_agent"]

gymnasium.register(
    "Supplyline-v0",
    entry_point="supplyline_agents.gym_env:SupplylineEnv",
    vector_entry_point="supplyline_agents.vector_env:SupplylineVectorEnv",
)
