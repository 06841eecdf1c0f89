"""A Gym-style client for the games that ``gismo play serve`` offers. The server holds the rules."""

from gismo_arena._env import ArenaEnv
from gismo_arena._episodes import (
    AgentBatchResult,
    AgentEpisodeResult,
    AgentStep,
    evaluate_agent_episodes,
    run_agent_episode,
)
from gismo_arena._errors import ArenaAPIError, IllegalActionRejected, ProtocolMismatchError

__all__ = [
    "AgentBatchResult",
    "AgentEpisodeResult",
    "AgentStep",
    "ArenaAPIError",
    "ArenaEnv",
    "IllegalActionRejected",
    "ProtocolMismatchError",
    "evaluate_agent_episodes",
    "run_agent_episode",
]
