"""Calls the model at the base URL in `sys.argv[1]`, and prints what the `openai` package read."""

import json
import sys
from typing import Any

import openai

client = openai.OpenAI(
    base_url=sys.argv[1],
    api_key="unused",
    max_retries=0,
    http_client=openai.DefaultHttpxClient(trust_env=False),
)


def stream_completion(messages: list[Any]) -> Any:
    with client.chat.completions.stream(
        model="scripted-1", messages=messages, stream_options={"include_usage": True}
    ) as stream:
        return stream.get_final_completion()


report: dict[str, Any] = {"models": [model.id for model in client.models.list()]}
history: list[Any] = [{"role": "user", "content": "Find the ticket."}]

title = client.chat.completions.create(
    model="scripted-1",
    messages=history,
    response_format={"type": "json_schema", "json_schema": {"name": "thread_title"}},
)
report["title"] = json.loads(title.choices[0].message.content or "")

choice = stream_completion(history).choices[0]
call = choice.message.tool_calls[0]
report["reasoning"] = choice.message.reasoning_content
report["call"] = [call.function.name, json.loads(call.function.arguments), choice.finish_reason]

result = json.dumps([{"$type": "text", "text": "\u7968 7"}])
history += [choice.message.to_dict(), {"role": "tool", "tool_call_id": call.id, "content": result}]
completion = stream_completion(history)
choice = completion.choices[0]
report["reply"] = [choice.message.content, choice.finish_reason, completion.usage.total_tokens]

try:
    stream_completion([{"role": "user", "content": "Now break."}])
except openai.BadRequestError as error:
    report["error"] = error.response.json()["error"]["message"]

print(json.dumps(report))
