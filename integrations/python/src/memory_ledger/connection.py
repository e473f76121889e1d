"""One server and one key."""

import os
import re
from typing import Any

import httpx
from pydantic_core import to_json, to_jsonable_python

from .calls import Call
from .errors import LedgerError

DEFAULT_URL = "http://127.0.0.1:8420"


class Connection:
    def __init__(self, url: str | None, key: str | None, timeout: float, attempts: int) -> None:
        self.url = _checked_url(os.environ.get("LEDGER_URL", DEFAULT_URL) if url is None else url)
        self._key = (os.environ.get("LEDGER_KEY", "") if key is None else key).strip()
        # The HTTP library's own check of a header would quote the key in its message.
        if not re.fullmatch("[!-~]+", self._key):
            raise ValueError("Give a key, or set LEDGER_KEY. It is empty, or has characters that no key has")
        if timeout <= 0 or attempts < 1:
            raise ValueError("The timeout must be positive, and a call takes at least one attempt")
        self._timeout = httpx.Timeout(timeout, connect=min(timeout, 5))
        self.attempts = attempts

    def request(self, call: Call[Any]) -> httpx.Request:
        # Dots would be resolved, and the call would reach another route.
        if not call.path.startswith("/") or {".", ".."} & set(call.path.split("/")):
            raise ValueError("A path starts with a slash, and has no . or .. in it")
        query = {name: value for name, value in to_jsonable_python(call.query).items() if value is not None}
        for name, value in query.items():
            # A server takes an empty value as absent, so an empty subject would mean every subject.
            if isinstance(value, str) and not value.strip():
                raise LedgerError("invalid_request", f"{name} must not be blank")
        return httpx.Request(
            call.method,
            self.url + call.path,
            params=query or None,
            content=None if call.body is None else to_json(call.body),
            headers={"Authorization": f"Bearer {self._key}", "Content-Type": "application/json"},
            extensions={"timeout": self._timeout.as_dict()},
        )


def _checked_url(url: str) -> str:
    """The message leaves the URL out, as a mistaken one may hold a secret."""
    if not re.fullmatch(r"https?://[^\s/@?#]+(/[^\s?#]*)?", url.strip(), re.IGNORECASE):
        raise ValueError(f"The URL must look like {DEFAULT_URL}, with no user, query or fragment")
    return url.strip().rstrip("/")
