"""JSON over one connection that is kept open, since a new one would cost more than a step."""

import http.client
import json
import operator
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

from gismo_arena._errors import ArenaAPIError, IllegalActionRejected, ProtocolMismatchError

_MAX_RESPONSE = 64 << 20


class Connection:
    """Follows no redirect and uses no proxy, so the key goes only to the URL that it is for."""

    def __init__(self, base_url: str, api_key: str | None, timeout: float) -> None:
        url = urlsplit(base_url)
        if url.scheme not in ("http", "https") or not url.hostname:
            raise ValueError("base_url must look like http://localhost:8899")
        kind = http.client.HTTPSConnection if url.scheme == "https" else http.client.HTTPConnection
        self._http = kind(url.hostname, url.port or kind.default_port, timeout=timeout)
        self._prefix = url.path.rstrip("/")
        self._headers = {"Content-Type": "application/json"}
        key = (api_key or "").strip()
        if not (key.isascii() and key.isprintable()):
            raise ValueError("api_key holds a line break or a character outside ASCII")
        if key:
            self._headers["Authorization"] = f"Bearer {key}"

    def json(self, method: str, path: str, body: Mapping[str, Any] | None = None) -> dict[str, Any]:
        answer = _parse(self.send(method, path, body))
        if answer is None:
            raise ProtocolMismatchError("The server's answer is not a JSON object")
        return answer

    def send(self, method: str, path: str, body: Mapping[str, Any] | None = None) -> bytes:
        # operator.index lets NumPy's integers through.
        payload = None if body is None else json.dumps(body, default=operator.index).encode()
        reused = self._http.sock is not None
        try:
            status, data = self._exchange(method, path, payload)
        except ConnectionError:
            if not reused:
                raise
            # The server closes idle connections. An action that is sent twice is played once.
            status, data = self._exchange(method, path, payload)
        if status // 100 == 2:
            return data
        text = data.decode(errors="replace")
        refusal = _parse(data) or {}
        kind = IllegalActionRejected if status == 422 else ArenaAPIError
        raise kind(status, str(refusal.get("error", text[:500])), refusal.get("code"), text)

    def close(self) -> None:
        self._http.close()

    def _exchange(self, method: str, path: str, payload: bytes | None) -> tuple[int, bytes]:
        try:
            self._http.request(method, self._prefix + path, payload, self._headers)
            with self._http.getresponse() as response:
                data = response.read(_MAX_RESPONSE + 1)
                if len(data) > _MAX_RESPONSE:
                    raise ProtocolMismatchError("The server's answer is larger than 64 MiB")
                if response.length:
                    raise ConnectionError("The server's answer was cut short")
                return response.status, data
        except ConnectionRefusedError as error:
            self.close()
            place = f"{self._http.host}:{self._http.port}"
            raise ConnectionRefusedError(
                error.errno, f"Nothing listens on {place}. Start 'gismo play serve'"
            ) from None
        except BaseException as error:
            # Even after Ctrl-C, half an exchange must not be taken for the next answer.
            self.close()
            if isinstance(error, http.client.HTTPException) and not isinstance(error, OSError):
                raise ProtocolMismatchError("The answer is not well-formed HTTP") from error
            raise


def _parse(data: bytes) -> dict[str, Any] | None:
    try:
        value = json.loads(data)
    except ValueError:
        return None
    return value if isinstance(value, dict) else None
