"""Asks through the proxy in each API, streamed and not, and prints what the clients made of it."""

import json
import sys

from anthropic import Anthropic
from openai import OpenAI

openai = OpenAI(base_url=f"{sys.argv[1]}/v1", api_key="none", max_retries=0)
anthropic = Anthropic(base_url=sys.argv[1], api_key="none", max_retries=0)
ASK = {"model": "m", "messages": [{"role": "user", "content": "go"}]}


def chat(streams):
    if streams:
        with openai.chat.completions.stream(**ASK) as stream:
            choice = stream.get_final_completion().choices[0]
    else:
        choice = openai.chat.completions.create(**ASK).choices[0]
    calls = [json.loads(it.function.arguments) for it in choice.message.tool_calls]
    return choice.message.content, calls


def responses(streams):
    if streams:
        with openai.responses.stream(model="m", input="go") as stream:
            answer = stream.get_final_response()
    else:
        answer = openai.responses.create(model="m", input="go")
    calls = [json.loads(it.arguments) for it in answer.output if it.type == "function_call"]
    return answer.output_text, calls


def messages(streams):
    if streams:
        with anthropic.messages.stream(**ASK, max_tokens=9) as stream:
            answer = stream.get_final_message()
    else:
        answer = anthropic.messages.create(**ASK, max_tokens=9)
    text = "".join(it.text for it in answer.content if it.type == "text")
    return text, [it.input for it in answer.content if it.type == "tool_use"]


print(
    json.dumps([ask(streams) for ask in (chat, responses, messages) for streams in (False, True)])
)
