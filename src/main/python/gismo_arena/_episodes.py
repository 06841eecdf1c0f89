"""Whole episodes and batches, for any object with a Gym-style ``reset`` and ``step``."""

import copy
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

Policy = Callable[[Any, dict[str, Any]], Any]


class Environment(Protocol):
    """What the runners need. They never call ``close``."""

    def reset(self, *, seed: int | None = None) -> tuple[Any, Mapping[str, Any]]: ...

    def step(self, action: Any, /) -> tuple[Any, Any, bool, bool, Mapping[str, Any]]: ...


@dataclass(frozen=True)
class AgentStep:
    """One action and what came of it. ``n`` counts from 1."""

    n: int
    action: Any
    reward: float
    terminated: bool
    truncated: bool
    info: dict[str, Any]


@dataclass(frozen=True)
class AgentEpisodeResult:
    """An episode, with its last observation and info."""

    observation: Any
    info: dict[str, Any]
    transcript: tuple[AgentStep, ...]
    total_reward: float
    steps: int
    terminated: bool
    truncated: bool


@dataclass(frozen=True)
class AgentBatchResult:
    """Episodes in the order of their seeds. The means are 0.0 if there are none."""

    episodes: tuple[AgentEpisodeResult, ...]
    won: int
    failed: int
    truncated: int
    mean_reward: float
    mean_steps: float


def run_agent_episode(
    environment: Environment, policy: Policy, *, seed: int | None = None, max_steps: int = 10000
) -> AgentEpisodeResult:
    """Resets, then steps with ``policy(observation, info)`` to the end or to ``max_steps``."""
    _check_max_steps(max_steps)
    observation, given = environment.reset(seed=seed)
    info = dict(given)
    transcript: list[AgentStep] = []
    # A game can be over before its first step, and then there is nothing to choose from.
    terminated = info.get("termination_reason") in ("won", "failed")
    truncated = False
    while not (terminated or truncated):
        action = policy(observation, info)
        observation, reward, terminated, truncated, given = environment.step(action)
        info = dict(given)
        n = len(transcript) + 1
        if n >= max_steps and not (terminated or truncated):
            truncated = True
            info["termination_reason"] = "step_limit"
        # Copies, in case the policy goes on to change what it returned or was given.
        transcript.append(
            AgentStep(n, copy.copy(action), float(reward), terminated, truncated, dict(info))
        )
    total = sum((step.reward for step in transcript), 0.0)
    return AgentEpisodeResult(
        observation, info, tuple(transcript), total, len(transcript), terminated, truncated
    )


def evaluate_agent_episodes(
    environment_factory: Callable[[int], Environment],
    policy: Policy,
    seeds: Iterable[int],
    *,
    max_steps: int = 10000,
) -> AgentBatchResult:
    """Plays one episode for each seed, in order, in ``environment_factory(seed)``."""
    _check_max_steps(max_steps)
    episodes = tuple(
        run_agent_episode(environment_factory(seed), policy, seed=seed, max_steps=max_steps)
        for seed in seeds
    )
    count = max(1, len(episodes))
    return AgentBatchResult(
        episodes=episodes,
        won=sum(episode.info.get("status") == "won" for episode in episodes),
        failed=sum(episode.info.get("status") == "failed" for episode in episodes),
        truncated=sum(bool(episode.truncated) for episode in episodes),
        mean_reward=sum(episode.total_reward for episode in episodes) / count,
        mean_steps=sum(episode.steps for episode in episodes) / count,
    )


def _check_max_steps(max_steps: int) -> None:
    if max_steps <= 0:
        raise ValueError(f"max_steps must be 1 or more, not {max_steps}")
