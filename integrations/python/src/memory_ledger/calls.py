"""Each call as a value, so that the synchronous and the asynchronous client send the same requests."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Generic, Literal, TypedDict, TypeVar

from pydantic import BaseModel

from .replies import Added, Answer, Found

T = TypeVar("T")
Message = str | Mapping[str, Any] | BaseModel
Capture = Literal["extract", "automatic", "whole", "none"]

# Commands that leave the ledger as one attempt would. One that is not listed is never repeated.
_REPEATABLE = re.compile(
    r"PUT /v1/policy|(PUT|DELETE) /v1/model|DELETE /v1/(keys|sessions)/.+"
    r"|POST /v1/(add|context|search|remember|forget|sources|extractions|imports|suspensions|resumptions|erasures"
    r"|sessions(/[^/]+/(reads|recall|memories|memories/batch))?|(actions|memories)/[^/]+/(outcome|review)"
    r"|incidents(/[^/]+/(verdicts|withdrawal|retests|closure))?)"
)
_GATE = re.compile(r"POST /v1/(gate|sessions/[^/]+/actions)")


@dataclass(frozen=True)
class Call(Generic[T]):
    method: str
    path: str
    read: Callable[[Any], T]
    body: Mapping[str, Any] | None = None
    query: Mapping[str, Any] = field(default_factory=dict)

    def safe_to_repeat(self) -> bool:
        route = f"{self.method} {self.path}"
        if _GATE.fullmatch(route):
            # With no ref, the gate would take the second attempt for another action.
            return (self.body or {}).get("ref") is not None
        return self.method == "GET" or _REPEATABLE.fullmatch(route) is not None


class InConversation(TypedDict, total=False):
    subject: str | None
    conversation: str | None


class AddOptions(InConversation, total=False):
    tags: Sequence[str]
    metadata: Mapping[str, Any]
    expires_at: datetime
    capture: Capture


class SearchOptions(InConversation, total=False):
    limit: int
    max_tokens: int
    tags: Sequence[str]
    metadata: Mapping[str, Any]


def add(messages: Message | Sequence[Message], options: AddOptions) -> Call[Added]:
    listed = [messages] if isinstance(messages, str | Mapping | BaseModel) else messages
    plain = [
        each.model_dump(mode="json", exclude_none=True) if isinstance(each, BaseModel) else each for each in listed
    ]
    return Call("POST", "/v1/add", Added.model_validate, {"messages": plain, **_in_camel_case(options)})


def search(query: str | None, options: SearchOptions) -> Call[Found]:
    return Call("POST", "/v1/search", Found.model_validate, {"query": query, **_in_camel_case(options)})


def gate(
    name: str, arguments: Mapping[str, Any] | None, subject: str | None, conversation: str, ref: str | None
) -> Call[Answer]:
    body = {"subject": subject, "conversation": conversation, "ref": ref, "name": name, "arguments": arguments}
    return Call("POST", "/v1/gate", Answer.model_validate, body)


def other(method: str, path: str, body: Mapping[str, Any] | None, query: Mapping[str, Any] | None) -> Call[Any]:
    return Call(method.upper(), path, lambda reply: reply, body, query or {})


def _in_camel_case(options: Mapping[str, object]) -> dict[str, object]:
    return {re.sub("_(.)", lambda match: match[1].upper(), name): value for name, value in options.items()}
