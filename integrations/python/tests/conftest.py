import os
import uuid

import pytest

from memory_ledger import Ledger

POLICY = {
    "trustedChannels": ["user"],
    "actions": {"look_up": {"approval": "never"}, "pay": {"approval": "always"}},
}


@pytest.fixture
def keys():
    """The admin's and the application's, in a new tenant."""
    if "LEDGER_OPERATOR_KEY" not in os.environ:
        pytest.skip("set LEDGER_URL and LEDGER_OPERATOR_KEY to a scratch server's")
    with Ledger(key=os.environ["LEDGER_OPERATOR_KEY"]) as operator:
        admin = operator.request("POST", "/v1/tenants", {"id": uuid.uuid4().hex})["key"]
    with Ledger(key=admin) as ledger:
        ledger.request("PUT", "/v1/policy", POLICY)
        app = {"name": "app", "permissions": ["ingest", "capture", "recall", "act"]}
        return admin, ledger.request("POST", "/v1/keys", app)["key"]


@pytest.fixture
def admin(keys):
    with Ledger(key=keys[0]) as ledger:
        yield ledger


@pytest.fixture
def ledger(keys):
    with Ledger(key=keys[1]) as ledger:
        yield ledger
