import httpx
import pytest

from memory_ledger import Ledger, LedgerError

ALLOWED = httpx.Response(200, json={"id": "act_1", "decision": "allow", "repeat": False, "new": 1})
REFUSED = httpx.ConnectError("refused")
LOST = httpx.ReadError("lost")


def status(code, **headers):
    return httpx.Response(code, headers={name.replace("_", "-"): value for name, value in headers.items()})


@pytest.mark.parametrize(
    ("ref", "replies", "sent", "result"),
    [
        (None, [REFUSED, status(429), ALLOWED], 3, "allow"),
        (None, [LOST, ALLOWED], 1, "unavailable"),
        (None, [status(503), ALLOWED], 1, "unavailable"),
        ("call-1", [LOST, status(502), status(504), ALLOWED], 4, "allow"),
        ("call-1", [status(503)] * 5, 4, "unavailable"),
        ("call-1", [LOST] + [status(429)] * 3, 4, "unavailable"),
        ("call-1", [status(429, Retry_After="11"), ALLOWED], 1, "rate_limited"),
        ("call-1", [status(500), ALLOWED], 1, "unavailable"),
        ("call-1", [status(307, Location="http://elsewhere.invalid/"), ALLOWED], 1, "unavailable"),
        ("call-1", [httpx.Response(200, text="<html>")], 1, "unavailable"),
        ("call-1", [status(413)], 1, "too_large"),
    ],
)
def test_a_call_is_sent_again_only_if_that_does_no_harm(ref, replies, sent, result, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    requests = []

    def answer(request):
        requests.append(request)
        reply = replies[len(requests) - 1]
        if isinstance(reply, Exception):
            raise reply
        return reply

    http = httpx.Client(transport=httpx.MockTransport(answer), follow_redirects=True)
    try:
        got = Ledger("http://ledger.invalid", "key", http=http).gate("pay", conversation="chat", ref=ref).decision
    except LedgerError as failure:
        got = failure.code
    assert (len(requests), got) == (sent, result)


def test_retry_after_is_waited_out(monkeypatch):
    pauses, replies = [], iter([status(429, Retry_After="3"), ALLOWED])
    monkeypatch.setattr("time.sleep", pauses.append)
    http = httpx.Client(transport=httpx.MockTransport(lambda request: next(replies)))
    Ledger("http://ledger.invalid", "key", http=http).request("POST", "/v1/keys", {})
    assert [round(pause) for pause in pauses] == [3]


@pytest.mark.parametrize(
    ("url", "key"), [("http://u:secret@ledger.invalid", "k"), ("http://ledger.invalid", "secret\n1")]
)
def test_a_wrong_setting_is_refused_without_quoting_it(url, key):
    with pytest.raises(ValueError) as refusal:
        Ledger(url, key)
    assert "secret" not in str(refusal.value)
