"""What the client raises."""

from .replies import Answer


class LedgerError(Exception):
    """A refusal, with the HTTP API's `code`. A server that cannot be reached is `unavailable`."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail

    def __str__(self) -> str:
        return f"{self.code}: {self.detail}"


class ToolRefused(Exception):
    """The gate did not allow the tool, so it has not run. The message is fit to give to the model."""

    def __init__(self, answer: Answer) -> None:
        super().__init__(answer)
        self.answer = answer

    def __str__(self) -> str:
        if self.answer.decision == "needs_approval":
            return f"The tool has not run. Call it again once a person has approved the action {self.answer.id}."
        return f"The tool has not run. The call was denied: {self.answer.reason}."


class ToolResultWithheld(Exception):
    """The tool has run, but an incident withholds what it returned."""
