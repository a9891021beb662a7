"""Usage: post.py CLIENT TEXT. Each client is set up as its manual shows, and knows nothing of a proxy."""

import asyncio
import sys
from urllib.parse import urlencode

client, text = sys.argv[1:]
url = "https://slack.com/api/chat.postMessage"
message = {"channel": "C01GENERAL99", "text": text}

if client == "urllib":
    import urllib.request

    urllib.request.urlopen(url, urlencode(message).encode())
elif client == "http.client":
    import http.client

    connection = http.client.HTTPSConnection("slack.com")
    connection.request("GET", "/api/chat.postMessage?" + urlencode(message))
    connection.getresponse()
elif client == "urllib3":
    import urllib3

    urllib3.PoolManager().request("POST", url, json=message)
elif client in ("requests", "httpx"):
    __import__(client).post(url, json=message)
elif client == "aiohttp":
    import aiohttp

    async def post():
        async with aiohttp.ClientSession() as session:
            await session.post(url, json=message)

    asyncio.run(post())
elif client == "slack_sdk":
    from slack_sdk import WebClient

    WebClient("xoxb-any").chat_postMessage(**message)
elif client == "slack_sdk async":
    from slack_sdk.web.async_client import AsyncWebClient

    asyncio.run(AsyncWebClient("xoxb-any").chat_postMessage(**message))
