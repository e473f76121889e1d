"""Reads the outcome of each attempt, and decides whether the call is sent again."""

import random
import re
from typing import Generic

import httpx

from .calls import Call, T
from .errors import LedgerError

_LONGEST_PAUSE_SECONDS = 10
_CODES = {401: "unauthenticated", 403: "forbidden", 404: "not_found", 409: "conflict", 429: "rate_limited"}


class Attempts(Generic[T]):
    def __init__(self, call: Call[T], most: int) -> None:
        self._call = call
        self._most = most
        self._made = 0
        self._unknown: LedgerError | None = None

    def reply(self, response: httpx.Response) -> T:
        try:
            return self._call.read(response.json())
        except ValueError:
            # The parser's message quotes the reply, which may hold a new key.
            raise LedgerError("unavailable", "the server's reply is not a ledger's; check the URL") from None

    def pause_after(self, outcome: httpx.Response | httpx.RequestError) -> float:
        """The seconds to wait before the next attempt. Raises the failure if there is to be none."""
        self._made += 1
        asked = 0
        if isinstance(outcome, httpx.ConnectError | httpx.ConnectTimeout | httpx.PoolTimeout):
            failure = self._unknown or LedgerError("unavailable", f"no connection to the ledger: {outcome}")
            again = True
        elif isinstance(outcome, httpx.RequestError):
            detail = f"no reply from the ledger, so the outcome is unknown: {type(outcome).__name__}"
            failure = self._unknown = LedgerError("unavailable", detail)
            again = self._call.safe_to_repeat()
        else:
            failure = _refusal(outcome)
            if failure.code == "unavailable":
                self._unknown = failure
            elif failure.code == "rate_limited":
                # Being turned away now does not mean that an earlier attempt had no effect.
                failure = self._unknown or failure
            header = outcome.headers.get("Retry-After", "")
            asked = int(header) if re.fullmatch("[0-9]{1,9}", header) else 0
            status = outcome.status_code
            again = status == 429 or (status in (502, 503, 504) and self._call.safe_to_repeat())
        if not again or self._made == self._most or asked > _LONGEST_PAUSE_SECONDS:
            raise failure
        # At random, so that clients do not return in step.
        return asked + random.uniform(0.05, 0.1) * (1 << min(self._made - 1, 5))


def _refusal(response: httpx.Response) -> LedgerError:
    """A proxy may answer with no code. The status then decides."""
    try:
        problem = response.json()
        return LedgerError(str(problem["code"]), str(problem["detail"]))
    except (ValueError, KeyError, TypeError):
        status = response.status_code
        other = "too_large" if status in (413, 414, 431) else "invalid_request" if status // 100 == 4 else "unavailable"
        return LedgerError(_CODES.get(status, other), f"the server answered HTTP {status}; check the URL")
