"""Checks the wire's turn envelope, and fills in what a server of the bare protocol leaves out."""

from collections.abc import Iterator, Mapping
from typing import Any

from gismo_arena._errors import ProtocolMismatchError

PROTOCOL = {"protocol": "agilabs.turns", "protocolVersion": "1.0"}
_MEMBERS: dict[str, type | tuple[type, ...]] = {
    "sessionId": str,
    "turnId": str,
    "revision": int,
    "turn": dict,
    "concreteActions": list,
    "reward": (int, float),
    "terminated": bool,
    "truncated": bool,
}


def checked(envelope: dict[str, Any]) -> dict[str, Any]:
    for name, wanted in {**PROTOCOL, "kind": "turn"}.items():
        if envelope.get(name) != wanted:
            raise ProtocolMismatchError(f"{name} is {envelope.get(name)!r}, not {wanted!r}")
    view = envelope.get("turn")
    for name in ("turnNumber", "grid", "status"):
        if not isinstance(view, dict) or name not in view:
            raise ProtocolMismatchError(f"The turn's view has no {name}")
    try:
        _complete(envelope, envelope["turn"])
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise ProtocolMismatchError("The turn's actions or hud have the wrong shape") from error
    for name, kind in _MEMBERS.items():
        if not isinstance(envelope.get(name), kind):
            raise ProtocolMismatchError(f"The turn's {name} is missing or of the wrong type")
    return envelope


def _complete(envelope: dict[str, Any], view: dict[str, Any]) -> None:
    """Follows the defaults of the Java library's AgentEnvironment."""
    hud = view.get("hud", {})
    for name in ("actionsUsed", "maxActions"):
        view.setdefault(name, hud.get(name))
    over = view["status"] in ("won", "failed")
    pay = 1 if view.get("stars") is None else view["stars"]
    envelope.setdefault("reward", pay if view["status"] == "won" else 0)
    envelope.setdefault("terminated", over)
    envelope.setdefault("truncated", False)
    envelope.setdefault("terminationReason", view["status"] if over else None)
    for member, offered in (("concreteActions", "actions"), ("systemActions", "systemActions")):
        if member not in envelope:
            definitions = [] if over else view.get(offered, [])
            envelope[member] = [action for one in definitions for action in _expand(one, hud)]


def _expand(definition: Mapping[str, Any], hud: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    name = definition["id"]
    if definition.get("params") == "index":
        lists = (hud.get(kind, []) for kind in ("items", "dialogueOptions", "pois"))
        for index in dict.fromkeys(choice["index"] for choices in lists for choice in choices):
            yield {"id": name, "index": index}
    elif definition.get("params") == "xy":
        for x, y in hud.get("actionTargeting", {}).get(name, hud).get("targetableCells", []):
            yield {"id": name, "x": x, "y": y}
    else:
        yield {"id": name}
