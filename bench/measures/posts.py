"""Prints, for each client named, the milliseconds of POSTs through the proxy and by the direct URL."""

from __future__ import annotations

import asyncio
import json
import subprocess
import sys
import time
from collections.abc import Callable

DIRECT, CHANNEL, *CLIENTS = sys.argv[1:]
URLS = ["https://slack.com/api/conversations.info", f"{DIRECT}/conversations.info"]
FORM = {"channel": CHANNEL}
WARM_UP, ROUNDS = 20, 80

Times = list[list[float]]


def timed(post: Callable[[str], object]) -> Times:
    times: Times = [[], []]
    for turn in range(2 * (WARM_UP + ROUNDS)):
        start = time.perf_counter()
        if post(URLS[turn % 2]) is not True:
            raise RuntimeError(f"{URLS[turn % 2]} refused a call")
        times[turn % 2].append(1000 * (time.perf_counter() - start))
    return [one[WARM_UP:] for one in times]


def by_requests() -> Times:
    import requests

    with requests.Session() as session:
        return timed(lambda url: session.post(url, data=FORM).json()["ok"])


def by_httpx() -> Times:
    import httpx

    with httpx.Client() as client:
        return timed(lambda url: client.post(url, data=FORM).json()["ok"])


def by_aiohttp() -> Times:
    import aiohttp

    async def open_session() -> aiohttp.ClientSession:
        return aiohttp.ClientSession(trust_env=True)

    async def post(url: str) -> object:
        async with session.post(url, data=FORM) as reply:
            return (await reply.json())["ok"]

    loop = asyncio.new_event_loop()
    session = loop.run_until_complete(open_session())
    times = timed(lambda url: loop.run_until_complete(post(url)))
    loop.run_until_complete(session.close())
    return times


def by_curl() -> Times:
    """One process makes all the calls, and times them itself."""
    command = ["curl", "-sSf", "-d", f"channel={CHANNEL}", "-w", "%{stderr}%{time_total}\n", *URLS * (WARM_UP + ROUNDS)]
    seconds = subprocess.run(command, capture_output=True, text=True, check=True).stderr.split()
    return [[1000 * float(one) for one in seconds[side::2][WARM_UP:]] for side in (0, 1)]


BY_NAME = {"requests": by_requests, "httpx": by_httpx, "aiohttp": by_aiohttp, "curl": by_curl}
print(json.dumps({f"`{name}`": BY_NAME[name]() for name in CLIENTS}))
