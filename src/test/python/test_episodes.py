"""The runners, on an environment that is not an ArenaEnv."""

import dataclasses
import unittest

from gismo_arena import AgentBatchResult, evaluate_agent_episodes, run_agent_episode


class Race:
    """Starts on the seed's square. Square 3 wins, and any below 0 loses."""

    def reset(self, *, seed=None):
        self.square = seed or 0
        self.info = {"status": "playing"}
        return self.square, self.info

    def step(self, action):
        self.square += action
        status = "won" if self.square >= 3 else "failed" if self.square < 0 else "playing"
        self.info = {"status": status}
        return self.square, 3 * (status == "won"), status != "playing", False, self.info


class EpisodesTest(unittest.TestCase):
    def test_a_win_on_the_last_step_is_not_truncated(self):
        result = run_agent_episode(Race(), lambda square, info: 1, max_steps=3)
        self.assertEqual([(s.n, s.reward) for s in result.transcript], [(1, 0), (2, 0), (3, 3)])
        self.assertEqual((result.terminated, result.truncated), (True, False))
        self.assertRaises(dataclasses.FrozenInstanceError, setattr, result, "steps", 0)

    def test_the_cap_marks_a_copy_of_the_info(self):
        race = Race()
        result = run_agent_episode(race, lambda square, info: 0, max_steps=2)
        self.assertEqual((result.steps, result.truncated), (2, True))
        self.assertEqual(result.info["termination_reason"], "step_limit")
        self.assertEqual(race.info, {"status": "playing"})
        self.assertRaises(ValueError, run_agent_episode, race, None, max_steps=0)

    def test_a_batch_counts_by_the_final_status(self):
        batch = evaluate_agent_episodes(lambda seed: Race(), lambda *_: 1, [2, -5, 0], max_steps=2)
        self.assertEqual(
            dataclasses.replace(batch, episodes=()), AgentBatchResult((), 1, 1, 1, 1.0, 4 / 3)
        )
        self.assertEqual(
            evaluate_agent_episodes(None, None, []), AgentBatchResult((), 0, 0, 0, 0.0, 0.0)
        )
