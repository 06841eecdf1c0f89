"""The Gymnasium adapter against the real server."""

import os
import unittest
import warnings

import gymnasium
from gymnasium.utils.env_checker import check_env


class GymEnvTest(unittest.TestCase):
    def make(self, level, **options):
        env = gymnasium.make(
            "gismo_arena.gym_env:GismoTanks-v0",
            level_id=level,
            base_url=os.environ["GISMO_PLAY_URL"],
            api_key=os.environ["GISMO_PLAY_KEY"],
            **options,
        )
        self.addCleanup(env.close)
        return env.unwrapped

    def test_check_env_has_no_complaint(self):
        with warnings.catch_warnings():
            warnings.simplefilter("error", UserWarning)
            check_env(self.make("duel", render_mode="ansi"))

    def test_masked_play_stays_inside_the_spaces_on_every_level(self):
        for level in self.make("duel").arena.describe()["levels"]:
            env = self.make(level, max_steps=60)
            env.action_space.seed(1)
            env.reset(seed=1)
            done = False
            while not done:
                arrays, _, terminated, truncated, info = env.step(
                    env.action_space.sample(env.action_masks())
                )
                done = terminated or truncated
                self.assertIn(arrays, env.observation_space, level)
                self.assertFalse(info["illegal_action"])

    def test_masked_out_actions_change_nothing_and_cannot_go_on_forever(self):
        env = self.make("duel", illegal_reward=-0.5, max_illegal=2)
        _, before = env.reset(seed=1)
        illegal = env.action_masks().argmin()
        refused = {**before, "illegal_action": True}
        self.assertEqual(env.step(illegal)[1:], (-0.5, False, False, refused))
        self.assertEqual(env.step(illegal)[1:], (-0.5, False, True, refused))
