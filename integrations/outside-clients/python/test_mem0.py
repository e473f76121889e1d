import asyncio
import os
import re
from pathlib import Path

import pytest

os.environ["MEM0_TELEMETRY"] = "false"

from mem0 import AsyncMemoryClient, MemoryClient
from mem0.client.types import AddMemoryOptions, DeleteAllMemoryOptions
from mem0.exceptions import MemoryNotFoundError, ValidationError

ANA = {"user_id": "ana"}


@pytest.fixture
def client(tenant):
    return MemoryClient(api_key=tenant.key, host=f"{tenant.url}/mem0")


def texts(reply):
    return [memory["memory"] for memory in reply["results"]]


def test_the_guide(tenant, monkeypatch, capsys):
    guide = (Path(__file__).parent / "../../../docs/mem0.md").read_text(encoding="utf-8")
    monkeypatch.setenv("LEDGER_KEY", tenant.key)
    exec(re.search(r"```python\n(.*?)```", guide, re.DOTALL)[1].replace("http://127.0.0.1:8420", tenant.url), {})
    assert capsys.readouterr().out == "I moved to Porto. unverified\n"


def test_a_memory_from_add_to_delete(client):
    turn = [{"role": "user", "content": "I live in Porto."}, {"role": "assistant", "content": "Noted."}]
    added = client.add(turn, user_id="ana", agent_id="guide", app_id="web", run_id="r1", metadata={"topic": "home"})
    memory_id = added["results"][0]["id"]
    event = client.client.get(f"/v1/event/{added['event_id']}/").json()
    assert (event["status"], texts(event)) == ("SUCCEEDED", ["I live in Porto."])

    assert client.update(memory_id, text="I live in Faro.")["id"] == memory_id
    memory = client.get(memory_id)
    assert [memory[field] for field in ("memory", "user_id", "agent_id", "app_id", "run_id", "metadata")] == [
        "I live in Faro.",
        "ana",
        "guide",
        "web",
        "r1",
        {"topic": "home"},
    ]
    [found] = client.search("where do I live?", filters={"AND": [ANA, {"metadata": {"topic": "home"}}]})["results"]
    assert (found["id"], found["trust"], found["sources"]) == (memory_id, "unverified", added["results"][0]["sources"])
    assert [(entry["event"], entry["old_memory"], entry["new_memory"]) for entry in client.history(memory_id)] == [
        ("ADD", None, "I live in Porto."),
        ("UPDATE", "I live in Porto.", "I live in Faro."),
    ]

    client.delete(memory_id, delete_linked=True)
    with pytest.raises(MemoryNotFoundError):
        client.get(memory_id)


def test_paging_expiry_and_delete_all(client):
    for number in range(3):
        client.add(f"note {number}", AddMemoryOptions(filters={**ANA, "run_id": f"r{number}"}, infer=False))
    old = client.add("old news", user_id="ana", infer=False, expiration_date="2020-01-31")["results"][0]["id"]
    client.add("other", user_id="bö/1 +", infer=False)

    page = client.get_all(filters=ANA, page=2, page_size=2)
    assert (page["count"], page["next"], texts(page)) == (3, None, ["note 0"])
    client.update(old, expiration_date=None)
    client.delete_all(run_id="r0")
    client.delete_all(DeleteAllMemoryOptions(filters={**ANA, "run_id": "r1"}))
    assert sorted(texts(client.get_all(filters=ANA))) == ["note 2", "old news"]

    client.delete_all(user_id="ana")
    assert client.get_all(filters=ANA)["count"] == 0
    assert texts(client.get_all(filters={"user_id": "bö/1 +"})) == ["other"]
    client.delete_users(user_id="bö/1 +")
    assert client.get_all(filters={"user_id": "bö/1 +"})["count"] == 0


def test_refusals_raise_the_fitting_error(client, tenant):
    with pytest.raises(ValidationError, match=r"^the option 'custom_instructions' is not supported"):
        client.add("I like tea.", user_id="ana", custom_instructions="Only drinks")
    with pytest.raises(ValidationError, match="categories"):
        client.search("tea", filters={**ANA, "categories": {"contains": "food"}})
    with pytest.raises(ValidationError, match="user_id"):
        client.delete_all()
    with pytest.raises(ValueError, match="key"):
        MemoryClient(api_key="wrong", host=f"{tenant.url}/mem0")


def test_the_asynchronous_client(tenant):
    async def turn():
        async with AsyncMemoryClient(api_key=tenant.key, host=f"{tenant.url}/mem0") as client:
            await client.add("I play the cello.", user_id="ana")
            return await client.search("cello", filters=ANA, top_k=1)

    assert texts(asyncio.run(turn())) == ["I play the cello."]
