import asyncio
import os
import subprocess
import sys
import tempfile

import pytest

from soundstage import AsyncSoundstage, Soundstage, SoundstageError
from support import wait_until

MEMBER = """
import sys, soundstage
client = soundstage.Soundstage.local()
print(client.base_url, flush=True)
sys.stdin.read()
"""


@pytest.fixture(autouse=True)
def job(monkeypatch, request):
    monkeypatch.setenv("SOUNDSTAGE_JOB", f"{request.node.name} {os.getpid()}")


def member(**variables):
    command = [sys.executable, "-c", MEMBER]
    return subprocess.Popen(command, env={**os.environ, **variables}, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def answers(url):
    try:
        return Soundstage(base_url=url, max_retries=0).ready()
    except SoundstageError:
        return False


async def joined_with_asyncio():
    async with AsyncSoundstage.local() as client, client.episode(templateName="slack_base"):
        return client.base_url


def test_a_jobs_processes_share_a_server_that_ends_with_the_last_however_it_ends():
    with member() as first, member() as second, member(SOUNDSTAGE_JOB=f"another {os.getpid()}") as stranger:
        url, same, other = (each.stdout.readline().decode().strip() for each in (first, second, stranger))
        assert url == same != other
        stranger.communicate()
        assert not answers(other)

        first.kill()
        first.wait()
        with Soundstage.local() as client:
            assert client.base_url == url
            with pytest.raises(SoundstageError, match="API key"):
                Soundstage(base_url=url).list_envs()
        assert asyncio.run(joined_with_asyncio()) == url
        assert answers(url)
        second.kill()
        wait_until(lambda: not answers(url))


def test_a_server_that_cannot_start_says_why(tmp_path):
    with pytest.raises(SoundstageError, match="absent"):
        Soundstage.local(testsuites=[tmp_path / "absent"])


def test_the_key_is_not_put_where_others_can_read(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    (tmp_path / f"soundstage-local-{os.getuid()}").mkdir(0o755)
    with pytest.raises(SoundstageError, match="not yours alone"):
        Soundstage.local()
