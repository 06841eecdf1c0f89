"""ArenaEnv against the real server, which PythonClientTest starts and names in GISMO_PLAY_URL."""

import contextlib
import http.server
import io
import json
import os
import pickle
import socket
import subprocess
import sys
import tempfile
import threading
import unittest
from pathlib import Path
from unittest import mock

from gismo_arena import (
    ArenaAPIError,
    ArenaEnv,
    IllegalActionRejected,
    ProtocolMismatchError,
    evaluate_agent_episodes,
    run_agent_episode,
)
from gismo_arena.__main__ import main

URL = os.environ["GISMO_PLAY_URL"]
KEY = os.environ["GISMO_PLAY_KEY"]


def first_action(observation, info):
    return observation["concrete_actions"][0]


class ArenaEnvTest(unittest.TestCase):
    def arena(self, level="duel", api_key=KEY, **options):
        arena = ArenaEnv(level, URL, api_key=api_key, **options)
        self.addCleanup(arena.close)
        return arena

    def test_a_seed_repeats_an_episode(self):
        arena = self.arena()
        one = run_agent_episode(arena, first_action, seed=7)
        self.assertEqual(one, run_agent_episode(arena, first_action, seed=7))
        self.assertTrue(one.terminated)
        self.assertEqual(one.total_reward, arena.transcript()["result"]["totalReward"])
        self.assertEqual(one.info["seed"], 7)
        self.assertEqual(one.observation["legal_actions"], [])
        with tempfile.TemporaryDirectory() as folder:
            arena.save_replay(Path(folder, "duel.jsonl"))
            self.assertGreater(Path(folder, "duel.jsonl").stat().st_size, 100)

    def test_an_action_is_a_dict_an_id_or_a_position(self):
        arena = self.arena()
        observation, info = arena.reset(seed=1, options={})
        self.assertLessEqual({"turn_number", "stars", "actions_used", "max_actions"}, set(info))
        self.assertEqual(arena.render(), observation["grid"])
        self.assertEqual(observation["hud"]["maxActions"], info["max_actions"])
        action = observation["concrete_actions"][0]
        parameters = {name: value for name, value in action.items() if name != "id"}
        expected = arena.step(action, **dict.fromkeys(parameters, 999))
        for form in (action["id"], 0):
            arena.reset(1)
            self.assertEqual(arena.step(form, **parameters), expected)
        for position in (-1, len(expected[0]["legal_actions"])):
            self.assertRaises(IndexError, arena.step, position)

    def test_an_illegal_action_costs_nothing(self):
        arena = self.arena()
        self.assertRaises(RuntimeError, arena.step, 0)
        before = arena.reset(1)
        with self.assertRaises(IllegalActionRejected) as caught:
            arena.step("fly")
        error = pickle.loads(pickle.dumps(caught.exception))
        self.assertEqual((error.status, error.code), (422, "illegal_action"))
        self.assertEqual(arena.observe(), before)

    def test_the_client_picks_the_opponent_the_side_and_the_step_limit(self):
        arena = self.arena(opponent="hold", side=1, max_steps=2)
        self.assertIn("hold", arena.describe()["opponents"])
        batch = evaluate_agent_episodes(lambda seed: arena, first_action, [1, 2])
        self.assertEqual((batch.truncated, batch.mean_steps), (2, 2.0))
        level = arena.transcript()["level"]
        self.assertEqual((level["opponent"], level["side"]), ("hold", 1))

    def test_what_the_server_does_not_offer_is_refused(self):
        for options, status in (
            ({"opponent": "examples/MyStrategy.java"}, 400),
            ({"level": "moon"}, 400),
            ({"api_key": None}, 401),
        ):
            with self.subTest(options), self.assertRaises(ArenaAPIError) as caught:
                self.arena(**options).reset()
            self.assertEqual(caught.exception.status, status)

    def test_scored_play_hides_the_seed_and_the_ids(self):
        observation, info = self.arena(play_method="autonomous_scored").reset(seed=1)
        self.assertIsNone(info["seed"])
        for action in observation["legal_actions"]:
            self.assertRegex(action, r"^Action \d+$")

    def test_leaving_a_with_block_ends_the_session(self):
        with self.arena() as arena:
            arena.reset()
            path = arena._path("/turn")
        self.assertRaisesRegex(ArenaAPIError, "404", arena._connection.send, "GET", path)

    def test_a_step_survives_a_dropped_connection(self):
        arena = self.arena()
        observation, _ = arena.reset(1)
        arena._connection._http.sock.shutdown(socket.SHUT_RDWR)
        arena.step(first_action(observation, {}))
        self.assertEqual(len(arena.transcript()["actions"]), 1)

    def test_the_speed_command_reports(self):
        out = io.StringIO()
        argv = ["gismo_arena", "--base-url", URL, "--seconds", "0"]
        with mock.patch.object(sys, "argv", argv), contextlib.redirect_stdout(out):
            main()
        self.assertRegex(out.getvalue(), r"^\d+ steps a second")

    def test_the_package_imports_neither_gymnasium_nor_numpy(self):
        code = "import sys, gismo_arena; assert not {'gymnasium', 'numpy'} & set(sys.modules)"
        subprocess.run([sys.executable, "-c", code], check=True)


class OtherServerTest(unittest.TestCase):
    def test_a_bad_envelope_is_a_protocol_mismatch(self):
        head = {"protocol": "agilabs.turns", "protocolVersion": "1.0", "kind": "turn"}
        for answer in ("<html>", json.dumps({**head, "protocolVersion": "2.0"}), json.dumps(head)):
            with self.subTest(answer), ArenaEnv("duel", self.serve_once(answer)) as arena:
                self.assertRaises(ProtocolMismatchError, arena.reset)

    def test_an_answer_that_is_not_http_is_a_protocol_mismatch(self):
        with ArenaEnv("duel", self.serve_once("", head=b"SSH-2.0\r\n")) as arena:
            self.assertRaises(ProtocolMismatchError, arena.reset)

    def test_the_bare_protocol_is_enough(self):
        kinds = {"wait": "none", "use": "index", "go": "xy", "dig": "xy"}
        view = {
            "turnNumber": 0,
            "grid": "@",
            "status": "playing",
            "actions": [{"id": name, "params": kind} for name, kind in kinds.items()],
            "hud": {
                "actionsUsed": 4,
                "items": [{"index": 2}],
                "pois": [{"index": 2}],
                "targetableCells": [[1, 0]],
                "actionTargeting": {"dig": {"targetableCells": []}},
            },
        }
        head = {"protocol": "agilabs.turns", "protocolVersion": "1.0", "kind": "turn"}
        turn = {**head, "sessionId": "s", "turnId": "t", "revision": 0, "turn": view}
        won = {**turn, "turn": {**view, "status": "won"}}
        arena = ArenaEnv("duel", self.serve_once(json.dumps(turn), json.dumps(won)))
        observation, info = arena.reset()
        self.assertEqual(
            observation["concrete_actions"],
            [{"id": "wait"}, {"id": "use", "index": 2}, {"id": "go", "x": 1, "y": 0}],
        )
        self.assertEqual(info["actions_used"], 4)
        self.assertEqual(arena.step("wait")[1:4], (1.0, True, False))

    def serve_once(self, *answers, head=b"HTTP/1.0 200 OK\r\n\r\n"):
        waiting = list(answers)

        class Handler(http.server.BaseHTTPRequestHandler):
            def do_POST(self):
                self.rfile.read(int(self.headers["Content-Length"]))
                self.wfile.write(head + waiting.pop(0).encode())

        server = http.server.HTTPServer(("127.0.0.1", 0), Handler)
        self.addCleanup(server.server_close)

        def serve():
            for _ in answers:
                server.handle_request()

        threading.Thread(target=serve, daemon=True).start()
        return f"http://127.0.0.1:{server.server_port}"
