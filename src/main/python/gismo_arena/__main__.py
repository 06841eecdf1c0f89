"""Plays at random against a server, and reports the steps a second, resets included."""

import argparse
import os
import random
import time

from gismo_arena import ArenaAPIError, ArenaEnv, ProtocolMismatchError, run_agent_episode


def _steps_a_second(environment: ArenaEnv, seconds: float) -> float:
    picks = random.Random(0)
    steps = 0
    start = time.perf_counter()
    while True:
        episode = run_agent_episode(
            environment,
            lambda observation, _: picks.choice(observation["concrete_actions"]),
            seed=picks.getrandbits(32),
        )
        steps += episode.steps
        elapsed = time.perf_counter() - start
        if elapsed >= seconds:
            return steps / elapsed


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m gismo_arena", description=__doc__)
    parser.add_argument("--base-url", default="http://localhost:8899")
    parser.add_argument("--level", help="the default is the server's")
    parser.add_argument("--numeric", action="store_true", help="ask for the arrays too")
    parser.add_argument("--seconds", type=float, default=10, help="to warm up, and again to time")
    given = parser.parse_args()
    key = os.environ.get("GISMO_PLAY_KEY")
    try:
        with ArenaEnv(given.level, given.base_url, api_key=key, numeric=given.numeric) as arena:
            _steps_a_second(arena, given.seconds)
            print(f"{_steps_a_second(arena, given.seconds):.0f} steps a second")
    except (ArenaAPIError, ProtocolMismatchError, OSError, ValueError) as error:
        parser.exit(1, f"{parser.prog}: {error}\n")


if __name__ == "__main__":
    main()
