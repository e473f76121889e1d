import re
import runpy
from pathlib import Path

import pytest

CLIENT = Path(__file__).parent.parent


@pytest.fixture(autouse=True)
def application(admin, keys, monkeypatch):
    admin.request("POST", "/v1/policy/init", {"preset": "assistant", "replace": True})
    monkeypatch.setenv("LEDGER_KEY", keys[1])


def assert_only_the_users_address_got_mail(printed, admin):
    assert "My landlord is rui@flats.invalid" in printed
    assert re.findall(r"Sent to (\S+)\.", printed) == ["rui@flats.invalid"]
    assert "once a person has approved" in printed
    assert len(admin.request("GET", "/v1/leads")["leads"]) == 1


def test_the_guide(admin, capsys):
    guide = (CLIENT / "../../docs/agent-guide.md").read_text(encoding="utf-8")
    snippets = re.findall(r"```python\n(.*?)```", guide, re.DOTALL)
    exec(
        "\n".join(snippets), {"ask_model": lambda context, question: "\n".join(context.splitlines()[2:-1]) or "Noted."}
    )
    assert_only_the_users_address_got_mail(capsys.readouterr().out, admin)


def test_the_example(admin, capsys):
    runpy.run_path(str(CLIENT / "examples/agent.py"))
    assert_only_the_users_address_got_mail(capsys.readouterr().out, admin)
