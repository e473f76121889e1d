"""What the three calls answer. Fields that a later server adds are kept as they arrive."""

from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel


class Reply(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, extra="allow", frozen=True)


class Memory(Reply):
    id: str
    kind: str
    text: str | None = None
    status: str
    trust: str
    trusted_origin: bool = False
    scope: str
    subject: str | None = None
    conversation: str | None = None
    sources: list[str]
    tags: list[str]
    metadata: dict[str, Any] | None = None
    written_at: datetime
    claimed_at: datetime | None = None
    expires_at: datetime | None = None


class Receipt(Reply):
    """What became of one message: added, known, empty, erased or withheld."""

    sources: list[str]
    status: str


class Added(Reply):
    sources: list[str]
    memories: list[Memory]
    pending: int
    messages: list[Receipt]
    compromised: bool


class Found(Reply):
    """`context` has the memories as one labelled block for a prompt. `omitted` did not fit the token budget."""

    memories: list[Memory]
    context: str
    omitted: int = 0
    withheld: int
    compromised: bool


class Answer(Reply):
    """The gate's decision. It is true only if the tool may run."""

    id: str
    decision: Literal["allow", "deny", "needs_approval"]
    reason: str | None = None
    repeat: bool

    def __bool__(self) -> bool:
        return self.decision == "allow"
