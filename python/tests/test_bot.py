"""An unmodified Bolt app, started and used through the fixture."""

import os
import sys
from pathlib import Path

import pytest

from soundstage import BotError, SoundstageError, WaitTimeout
from support import REPOSITORY, require

TOOLS = Path(os.environ.get("SOUNDSTAGE_TOOLS") or Path.home() / ".cache" / "soundstage-tools")
PYTHON = TOOLS / "bolt-python" / "bin" / "python"
APP = REPOSITORY / "test" / "services" / "slack" / "apps" / "expenses.py"
TOKEN = {"SLACK_BOT_TOKEN": "xoxb-any"}
MODES = {
    "socket": {"variables": {**TOKEN, "SLACK_APP_TOKEN": "xapp-any"}},
    "http": {"variables": TOKEN, "events_url": "slack=http://localhost:{port}/slack/events"},
}


@pytest.mark.parametrize("mode", MODES)
def test_a_person_uses_a_bot(offline, soundstage_bot, mode):
    require("slack_bolt", PYTHON.exists())
    bot = soundstage_bot([PYTHON, APP], **MODES[mode])
    ingrid = bot.person("U02INGRIDHA")
    ingrid.command(command="/expense", channel="#general")
    bot.wait_for(entity="slack.views", where={"visible_text": {"contains": "New expense"}})
    assert ingrid.submit(values={"Amount": "lots"}).acknowledgement == {"errors": {"amount": "Give a number"}}
    ingrid.submit(values={"Amount": "12"})
    [request] = bot.wait_for(entity="slack.messages").rows
    assert "asks for 12" in request["visible_text"]

    with pytest.raises(SoundstageError, match='no button "Reject"; there are "Approve"'):
        ingrid.click(label="Reject", in_="message")
    with pytest.raises(WaitTimeout, match=r"(?s)reactions\.add.*chat\.postMessage.*The bot printed"):
        bot.wait_for(call="reactions.add", timeout=0.1)


def test_a_bot_that_dies_is_quoted(offline, soundstage, soundstage_env, soundstage_bot):
    with pytest.raises(BotError, match=r"(?s)did not open a socket.*status 1.*no token"):
        soundstage_bot([sys.executable, "-c", "raise SystemExit('no token')"])
    assert soundstage.get_env(soundstage_env.environmentId).subscriptions == []
