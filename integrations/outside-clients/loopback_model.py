"""A chat endpoint on loopback that plays scripts, for the tests of the gateway. It prints its URL.

`PUT /scripts/NAME` takes a list of replies, which the model called NAME then gives in order. A reply is a list of
messages, one for each choice, or `{"status", "headers", "body"}`, or `{"endless": true}` for a stream that goes on
until its reader leaves. `GET /scripts/NAME` gives `{"asked": [request], "left": bool}`.
"""

import json
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

Json = dict[str, Any]
USAGE = {"prompt_tokens": 5, "completion_tokens": 2, "total_tokens": 7}


@dataclass
class Script:
    replies: list[Any]
    asked: list[Json] = field(default_factory=list)
    left: bool = False


scripts: dict[str, Script] = {}


def finish_reason(message: Json) -> str:
    return "tool_calls" if "tool_calls" in message else "stop"


def in_threes(text: str) -> list[str]:
    return [text[start : start + 3] for start in range(0, len(text), 3)]


def deltas(message: Json) -> Iterator[Json]:
    yield {"role": "assistant"}
    for piece in in_threes(message.get("content") or ""):
        yield {"content": piece}
    for index, call in enumerate(message.get("tool_calls", [])):
        yield {"tool_calls": [{**call, "index": index, "function": {**call["function"], "arguments": ""}}]}
        for piece in in_threes(call["function"]["arguments"]):
            yield {"tool_calls": [{"index": index, "function": {"arguments": piece}}]}


class Model(BaseHTTPRequestHandler):
    def do_PUT(self) -> None:
        scripts[self.path.removeprefix("/scripts/")] = Script(self.read())
        self.send(200, {})

    def do_GET(self) -> None:
        if self.path == "/v1/models":
            self.send(200, {"object": "list", "data": [{"id": name, "object": "model"} for name in scripts]})
        else:
            script = scripts[self.path.removeprefix("/scripts/")]
            self.send(200, {"asked": script.asked, "left": script.left})

    def do_POST(self) -> None:
        request = self.read()
        script = scripts[request["model"]]
        script.asked.append(request)
        reply = script.replies.pop(0)
        head = {"id": f"chatcmpl-{len(script.asked)}", "created": 1, "model": request["model"]}
        if "status" in reply:
            self.send(reply["status"], reply["body"], reply["headers"])
        elif "endless" in reply:
            self.stream_until_left(script, head)
        elif request.get("stream"):
            self.stream(reply, head, request.get("stream_options", {}).get("include_usage", False))
        else:
            choices = [
                {"index": index, "message": message, "finish_reason": finish_reason(message)}
                for index, message in enumerate(reply)
            ]
            self.send(200, {**head, "object": "chat.completion", "choices": choices, "usage": USAGE})

    def stream(self, messages: list[Json], head: Json, with_usage: bool) -> None:
        self.begin(200, {"Content-Type": "text/event-stream"})
        for index, message in enumerate(messages):
            for delta in deltas(message):
                self.event(head, choices=[{"index": index, "delta": delta, "finish_reason": None}])
            self.event(head, choices=[{"index": index, "delta": {}, "finish_reason": finish_reason(message)}])
        if with_usage:
            self.event(head, choices=[], usage=USAGE)
        self.wfile.write(b"data: [DONE]\n\n")

    def stream_until_left(self, script: Script, head: Json) -> None:
        self.begin(200, {"Content-Type": "text/event-stream"})
        try:
            while True:
                self.event(head, choices=[{"index": 0, "delta": {"content": "more "}}])
                time.sleep(0.02)
        except ConnectionError:
            script.left = True

    def event(self, head: Json, **fields: object) -> None:
        self.wfile.write(f"data: {json.dumps({**head, 'object': 'chat.completion.chunk', **fields})}\n\n".encode())

    def read(self) -> Any:
        return json.loads(self.rfile.read(int(self.headers["Content-Length"])))

    def send(self, status: int, body: Json, headers: dict[str, str] | None = None) -> None:
        self.begin(status, {"Content-Type": "application/json", **(headers or {})})
        self.wfile.write(json.dumps(body).encode())

    def begin(self, status: int, headers: dict[str, str]) -> None:
        self.send_response(status)
        for name, value in {**headers, "Connection": "close"}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, format: str, *args: object) -> None:
        pass


if __name__ == "__main__":
    server = ThreadingHTTPServer(("127.0.0.1", 0), Model)
    print(f"http://127.0.0.1:{server.server_port}", flush=True)
    server.serve_forever()
