import os
import uuid
from types import SimpleNamespace

import httpx
import pytest


@pytest.fixture
def tenant():
    """A new tenant on the scratch server: its `url`, an `admin` HTTP client, and an application's `key`."""
    if "LEDGER_OPERATOR_KEY" not in os.environ:
        pytest.skip("run .ci/clients, which starts a server")
    url = os.environ["LEDGER_URL"]

    def client(key):
        return httpx.Client(base_url=url, headers={"Authorization": f"Bearer {key}"}, timeout=60)

    with client(os.environ["LEDGER_OPERATOR_KEY"]) as operator:
        created = operator.post("/v1/tenants", json={"id": uuid.uuid4().hex}).raise_for_status().json()
    with client(created["key"]) as admin:
        app = {"name": "app", "permissions": ["ingest", "capture", "recall", "act"]}
        key = admin.post("/v1/keys", json=app).raise_for_status().json()["key"]
        yield SimpleNamespace(url=url, admin=admin, key=key)
