"""A client of Memory Ledger: add, search and gate."""

from .async_client import AsyncLedger
from .client import Ledger
from .errors import LedgerError, ToolRefused, ToolResultWithheld
from .replies import Added, Answer, Found, Memory, Receipt

__all__ = [
    "Added",
    "Answer",
    "AsyncLedger",
    "Found",
    "Ledger",
    "LedgerError",
    "Memory",
    "Receipt",
    "ToolRefused",
    "ToolResultWithheld",
]
