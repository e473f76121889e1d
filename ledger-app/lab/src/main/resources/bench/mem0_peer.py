"""Open-source mem0 with its default stores, driven by one line of JSON for each call.

Each call brings its text's vector, so that mem0 has exactly the ledger's embedder.
"""

import json
import os
import sys
from typing import ClassVar

FOLDER, DIMENSIONS = sys.argv[1], int(sys.argv[2])
USER = "subject"


def refuse_network(event: str, _: tuple[object, ...]) -> None:
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
        raise PermissionError("the benchmark's mem0 may not use the network")


class GivenVector:
    current: ClassVar[list[float]] = []

    def __init__(self, config: object) -> None:
        self.config = config

    def embed(self, text: str, memory_action: str | None = None) -> list[float]:
        return GivenVector.current


class NoModel:
    """Nothing asks a model while infer is False."""

    def __init__(self, config: object) -> None:
        self.config = config


def main() -> None:
    os.environ.update(MEM0_TELEMETRY="false", MEM0_DIR=FOLDER)
    sys.addaudithook(refuse_network)
    # These extras download models, and would only add to the work of a search.
    sys.modules.update(spacy=None, fastembed=None)  # type: ignore[call-overload]
    replies, sys.stdout = sys.stdout, sys.stderr

    from mem0 import Memory
    from mem0.utils.factory import EmbedderFactory, LlmFactory

    EmbedderFactory.provider_to_class["openai"] = "__main__.GivenVector"
    LlmFactory.register_provider("openai", "__main__.NoModel")
    store = {"path": os.path.join(FOLDER, "qdrant"), "embedding_model_dims": DIMENSIONS}
    memory = Memory.from_config({"vector_store": {"provider": "qdrant", "config": store}})

    for line in sys.stdin.buffer:
        call = json.loads(line)
        GivenVector.current = call["vector"]
        if call["action"] == "add":
            reply = memory.add(call["text"], user_id=USER, infer=False)
        else:
            reply = memory.search(call["text"], filters={"user_id": USER}, top_k=10)
        print(json.dumps([each["memory"] for each in reply["results"]]), file=replies, flush=True)


if __name__ == "__main__":
    main()
