"""A model behind Anthropic's Messages API that makes given tool calls, and then stops."""

import json


class ScriptedClaude:
    def __init__(self, *calls):
        self.calls, self.told = list(calls), []

    def __call__(self, method, path, body):
        if not path.startswith("/v1/messages") or not body.get("stream"):
            return 404, {}
        parts = [part for message in body["messages"] for part in message["content"]]
        self.told += [it for it in parts if isinstance(it, dict) and it["type"] == "tool_result"]
        calls, self.calls = (self.calls, []) if body.get("tools") else ([], self.calls)
        usage = {"input_tokens": 1, "output_tokens": 1}
        message = {"id": f"msg_{len(parts)}", "role": "assistant", "content": [], "usage": usage}
        events = [("message_start", {"message": {**message, "type": "message", "model": "m"}})]
        blocks = [
            (
                {"type": "tool_use", "id": f"toolu_{nth}", "name": name, "input": {}},
                {"type": "input_json_delta", "partial_json": json.dumps(args)},
            )
            for nth, (name, args) in enumerate(calls)
        ] or [({"type": "text", "text": ""}, {"type": "text_delta", "text": "done"})]
        for index, (block, delta) in enumerate(blocks):
            events += [
                ("content_block_start", {"index": index, "content_block": block}),
                ("content_block_delta", {"index": index, "delta": delta}),
                ("content_block_stop", {"index": index}),
            ]
        end = {"delta": {"stop_reason": "tool_use" if calls else "end_turn"}, "usage": usage}
        events += [("message_delta", end), ("message_stop", {})]
        lines = (
            f"event: {it}\ndata: {json.dumps({'type': it, **rest})}\n\n" for it, rest in events
        )
        return 200, "".join(lines), {"Content-Type": "text/event-stream"}
