"""The calls around one run of a gated tool."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic_core import to_json

from . import calls
from .errors import ToolRefused, ToolResultWithheld
from .replies import Added, Answer


@dataclass(frozen=True)
class GatedTool:
    function: Callable[..., Any]
    name: str
    subject: str | None
    conversation: str

    def question(self, args: tuple[Any, ...], kwargs: Mapping[str, Any]) -> calls.Call[Answer]:
        """The gate is shown every value that the function will get, defaults included."""
        signature = inspect.signature(self.function)
        bound = signature.bind(*args, **kwargs)
        bound.apply_defaults()
        arguments: dict[str, Any] = {}
        for name, value in bound.arguments.items():
            more = value if signature.parameters[name].kind is inspect.Parameter.VAR_KEYWORD else {name: value}
            if arguments.keys() & more.keys():
                raise TypeError(f"{self.name} got two arguments of one name")
            arguments.update(more)
        return calls.gate(self.name, arguments, self.subject, self.conversation, None)

    def outcome(self, answer: Answer, outcome: str) -> calls.Call[Any]:
        return calls.other("POST", f"/v1/actions/{answer.id}/outcome", {"outcome": outcome}, None)

    def result(self, value: object) -> calls.Call[Added]:
        """An error's text reaches the model too, so it is a result like any other."""
        text = str(value) if isinstance(value, str | Exception) else to_json(value, fallback=str).decode()
        message = {"role": "tool", "name": self.name, "content": text if text.strip() else "null"}
        return calls.add(message, {"subject": self.subject, "conversation": self.conversation})


def require_allowed(answer: Answer) -> Answer:
    if not answer:
        raise ToolRefused(answer)
    return answer


def require_shown(added: Added) -> None:
    if added.messages[0].status == "withheld":
        # The cause is left out, as an error's text may be what is withheld.
        raise ToolResultWithheld("The tool has run, but its result is withheld as unsafe.") from None


def require_finished(value: object) -> None:
    if inspect.isawaitable(value) or inspect.isgenerator(value) or inspect.isasyncgen(value):
        raise TypeError("A gated tool returns its whole result. For an async tool, use AsyncLedger")
