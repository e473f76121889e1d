"""The same client, for asyncio."""

import asyncio
import functools
import inspect
from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from typing import Any, ParamSpec

import httpx
from typing_extensions import Self, Unpack

from . import calls, tools
from .calls import AddOptions, Call, Message, SearchOptions, T
from .connection import Connection
from .replies import Added, Answer, Found
from .retries import Attempts

P = ParamSpec("P")


class AsyncLedger:
    """A ledger at `url`, or LEDGER_URL, as `key`, or LEDGER_KEY, sees it. Tasks can share it."""

    def __init__(
        self,
        url: str | None = None,
        key: str | None = None,
        *,
        timeout: float = 60,
        attempts: int = 4,
        http: httpx.AsyncClient | None = None,
    ) -> None:
        self._connection = Connection(url, key, timeout, attempts)
        self._http = http or httpx.AsyncClient()

    async def add(self, messages: Message | Sequence[Message], **options: Unpack[AddOptions]) -> Added:
        """Adds messages to a conversation, and remembers what they say. A plain string is the user's."""
        return await self._send(calls.add(messages, options))

    async def search(self, query: str | None = None, **options: Unpack[SearchOptions]) -> Found:
        """Recalls a subject's memories: best first, or newest first with no query."""
        return await self._send(calls.search(query, options))

    async def gate(
        self,
        name: str,
        arguments: Mapping[str, Any] | None = None,
        *,
        subject: str | None = None,
        conversation: str,
        ref: str | None = None,
    ) -> Answer:
        """Asks whether a tool may run."""
        return await self._send(calls.gate(name, arguments, subject, conversation, ref))

    def gated(
        self,
        function: Callable[P, Awaitable[T]],
        *,
        subject: str | None = None,
        conversation: str,
        name: str | None = None,
    ) -> Callable[P, Coroutine[Any, Any, T]]:
        """Wraps an async tool, so that it runs only if the gate allows it, and its outcome and result are recorded."""
        if not inspect.iscoroutinefunction(function):
            raise TypeError("AsyncLedger gates async functions. For another tool, use Ledger")
        tool = tools.GatedTool(function, name or function.__name__, subject, conversation)

        async def report(answer: Answer, outcome: str, result: object) -> None:
            await self._send(tool.outcome(answer, outcome))
            tools.require_shown(await self._send(tool.result(result)))

        @functools.wraps(function)
        async def run(*args: P.args, **kwargs: P.kwargs) -> T:
            answer = tools.require_allowed(await self._send(tool.question(args, kwargs)))
            try:
                result = await function(*args, **kwargs)
                tools.require_finished(result)
            except Exception as error:
                await report(answer, "failed", error)
                raise
            await report(answer, "executed", result)
            return result

        return run

    async def request(
        self, method: str, path: str, body: Mapping[str, Any] | None = None, *, query: Mapping[str, Any] | None = None
    ) -> Any:
        """Calls any other route, and returns its JSON. The path is already percent-encoded."""
        return await self._send(calls.other(method, path, body, query))

    async def close(self) -> None:
        await self._http.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *failure: object) -> None:
        await self.close()

    async def _send(self, call: Call[T]) -> T:
        attempts = Attempts(call, self._connection.attempts)
        while True:
            outcome: httpx.Response | httpx.RequestError
            try:
                outcome = await self._http.send(self._connection.request(call), follow_redirects=False)
                if outcome.is_success:
                    return attempts.reply(outcome)
            except httpx.RequestError as error:
                outcome = error
            await asyncio.sleep(attempts.pause_after(outcome))
