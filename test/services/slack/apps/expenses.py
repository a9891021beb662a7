"""An ordinary Bolt app, which knows nothing of Soundstage. expenses.mjs is the same app."""

import os

from slack_bolt import App, Assistant
from slack_bolt.adapter.socket_mode import SocketModeHandler

app = App()
assistant = Assistant()


def plain(text):
    return {"type": "plain_text", "text": text}


def section(text, **more):
    return {"type": "section", "text": {"type": "mrkdwn", "text": text}, **more}


@app.command("/expense")
def open_form(ack, body, client):
    ack("Opening the form")
    element = {"type": "plain_text_input", "action_id": "value"}
    view = {
        "type": "modal",
        "callback_id": "expense",
        "private_metadata": body["channel_id"],
        "title": plain("New expense"),
        "submit": plain("Send"),
        "blocks": [{"type": "input", "block_id": "amount", "label": plain("Amount"), "element": element}],
    }
    client.views_open(trigger_id=body["trigger_id"], view=view)


@app.view("expense")
def take_form(ack, body, view, client):
    value = view["state"]["values"]["amount"]["value"]["value"]
    if not value.isdigit():
        ack(response_action="errors", errors={"amount": "Give a number"})
        return
    ack()
    button = {"type": "button", "action_id": "approve", "text": plain("Approve"), "value": value}
    blocks = [section(f"<@{body['user']['id']}> asks for {value}", accessory=button)]
    client.chat_postMessage(channel=view["private_metadata"], text="An expense", blocks=blocks)


@app.action("approve")
def approve(ack, body, action, respond):
    ack()
    respond(replace_original=True, text=f"<@{body['user']['id']}> approved {action['value']}")


@app.event("app_home_opened")
def show_home(event, client):
    client.views_publish(user_id=event["user"], view={"type": "home", "blocks": [section("Nothing to approve")]})


@assistant.thread_started
def greet(say, payload, save_thread_context, set_suggested_prompts):
    say("Ask me about expenses")
    save_thread_context(payload["assistant_thread"]["context"])
    set_suggested_prompts(prompts=[{"title": "Limit", "message": "What is the limit?"}])


@assistant.user_message
def answer(payload, set_status, set_title, say_stream, get_thread_context):
    set_title(payload["text"])
    set_status("is thinking")
    stream = say_stream(buffer_size=1)
    for piece in ["The limit ", "is **500** ", f"in {get_thread_context().channel_id}"]:
        stream.append(markdown_text=piece)
    stream.stop()


app.use(assistant)

if "SLACK_APP_TOKEN" in os.environ:
    SocketModeHandler(app).start()
else:
    app.start(port=int(os.environ["PORT"]))
