"""The main flows through Slack's Python client, which encodes its calls differently from the Node one."""

import asyncio
import json
import urllib.request

from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError
from slack_sdk.models.blocks import SectionBlock
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.webhook import WebhookClient

slack = WebClient(token="xoxb-any")
seen = {"user": slack.auth_test()["user_id"]}

created = slack.conversations_create(name="from-python", is_private=False)["channel"]
channel = created["id"]
seen["private"] = created["is_private"]
slack.conversations_invite(channel=channel, users=["UANN", "UBOB"])
slack.conversations_setTopic(channel=channel, topic="Snakes")
seen["members"] = [
    member for page in slack.conversations_members(channel=channel, limit=2) for member in page["members"]
]

ts = slack.chat_postMessage(channel=channel, text="Draft")["ts"]
slack.chat_update(channel=channel, ts=ts, text="Größe", blocks=[SectionBlock(text="*Größe*")])
slack.chat_postMessage(channel=channel, text="Reply", thread_ts=ts)
slack.reactions_add(channel=channel, timestamp=ts, name="eyes")
slack.pins_add(channel=channel, timestamp=ts)
seen["message"] = slack.conversations_history(channel=channel, latest=ts, inclusive=True, limit=1)["messages"][0]
seen["found"] = slack.search_messages(query="größe in:from-python")["messages"]["total"]

direct = slack.conversations_open(users=[slack.users_lookupByEmail(email="ann@acme.example")["user"]["id"]])["channel"][
    "id"
]
file = slack.files_upload_v2(channel=direct, content="a,b\n", filename="data.csv", initial_comment="Data")["file"]
request = urllib.request.Request(file["url_private"], headers={"Authorization": "Bearer xoxb-any"})
seen["download"] = urllib.request.urlopen(request).read().decode()

seen["webhook"] = WebhookClient("https://hooks.slack.com/services/T1/B1/secret").send(text="Hooked").body

try:
    slack.conversations_list(types="nonsense")
except SlackApiError as error:
    seen["error"] = error.response["error"]


async def live_channels():
    page = await AsyncWebClient(token="xoxb-any").conversations_list(exclude_archived=True)
    return sorted(channel["name"] for channel in page["channels"])


seen["channels"] = asyncio.run(live_channels())
print(json.dumps(seen))
