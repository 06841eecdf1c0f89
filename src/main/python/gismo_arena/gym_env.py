"""The tank game as a ``gymnasium.Env``. Only this module needs Gymnasium and NumPy.

Importing it registers ``GismoTanks-v0``.
"""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from gismo_arena._env import ArenaEnv

__all__ = ["GymEnv"]

Arrays = dict[str, NDArray[np.int32]]


class GymEnv(gymnasium.Env[Arrays, np.int64]):
    """Actions are positions in one fixed table, and observations are arrays of fixed shapes.

    An action that ``action_masks()`` rules out changes nothing, pays ``illegal_reward`` and sets
    ``info["illegal_action"]``. ``max_illegal`` of them in a row truncate the episode. Other
    keywords go to ``ArenaEnv``.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        level_id: str | None = None,
        *,
        render_mode: str | None = None,
        illegal_reward: float = 0.0,
        max_illegal: int = 100,
        **options: Any,
    ) -> None:
        self.render_mode = render_mode
        self.arena = ArenaEnv(level_id, numeric=True, **options)
        self._illegal_reward = illegal_reward
        self._max_illegal = max_illegal
        self._illegal_in_a_row = 0
        # The shapes depend on the level, and only the server knows them.
        self._observation, self._info = self.arena.reset()
        self.action_table: list[dict[str, Any]] = self.arena.numeric_layout["actions"]
        self._boxes = {
            name: spaces.Box(array["min"], array["max"], tuple(array["shape"]), np.int32)
            for name, array in self.arena.numeric_layout["arrays"].items()
        }
        self.action_space = spaces.Discrete(len(self.action_table))
        self.observation_space = spaces.Dict(dict(self._boxes))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Arrays, dict[str, Any]]:
        super().reset(seed=seed)
        # Gymnasium wants the episodes after a seeded one to follow from that seed.
        game_seed = int(self.np_random.integers(2**32)) if seed is None else seed % 2**32
        self._observation, self._info = self.arena.reset(game_seed)
        self._illegal_in_a_row = 0
        return self._arrays(), self._describe()

    def step(self, action: np.int64 | int) -> tuple[Arrays, float, bool, bool, dict[str, Any]]:
        position = int(action)
        if not 0 <= position < len(self.action_table):
            raise IndexError(f"{position} is not in {self.action_space}")
        if not self._observation["numeric"]["actionMask"][position]:
            self._illegal_in_a_row += 1
            stuck = self._illegal_in_a_row >= self._max_illegal
            return self._arrays(), self._illegal_reward, False, stuck, self._describe()
        self._illegal_in_a_row = 0
        self._observation, reward, terminated, truncated, self._info = self.arena.step(
            self.action_table[position]
        )
        return self._arrays(), reward, terminated, truncated, self._describe()

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each action that is legal now, as ``action_space.sample(mask)`` takes it."""
        return np.array(self._observation["numeric"]["actionMask"], dtype=np.int8)

    def render(self) -> Any:
        return self.arena.render() if self.render_mode == "ansi" else None

    def close(self) -> None:
        self.arena.close()

    def _arrays(self) -> Arrays:
        numbers = self._observation["numeric"]
        return {
            name: np.array(numbers[name], dtype=np.int32).reshape(box.shape)
            for name, box in self._boxes.items()
        }

    def _describe(self) -> dict[str, Any]:
        # Vector environments cannot batch a key that is None in one and a number in another.
        known = {name: value for name, value in self._info.items() if value is not None}
        return {**known, "illegal_action": self._illegal_in_a_row > 0}


gymnasium.register("GismoTanks-v0", entry_point=f"{__name__}:GymEnv")
