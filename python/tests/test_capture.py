import json
import os
import subprocess
import sys

import pytest

from soundstage import Capture, SoundstageError
from soundstage._capture.document import CaptureDocument
from support import REPOSITORY, posted

# None of these sends the proxy's credential: the first two ignore HTTPS_PROXY, and the third does as Java does.
THROUGH_THE_RELAY = """
import http.client, json, os
settings = json.load(open(os.path.join(os.path.dirname(os.environ["SSL_CERT_FILE"]), "settings.json")))
tunnelled = http.client.HTTPSConnection(settings["relayHost"], int(settings["relayPort"]))
tunnelled.set_tunnel("slack.com")
for text, connection in {"direct": http.client.HTTPSConnection("slack.com"), "tunnelled": tunnelled}.items():
    for _ in range(2):
        connection.request("GET", f"/api/chat.postMessage?channel=%23general&text={text}")
        assert json.load(connection.getresponse())["ok"]
plain = http.client.HTTPConnection("slack.com")
plain.request("GET", "/api/auth.test")
assert plain.getresponse().status < 400
"""
APPLY_IN_NODE = """
const [module, document, placement] = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
import(module).then(async ({ applyCapture }) => console.log(JSON.stringify(await applyCapture(document, placement))));
"""


def test_clients_that_cannot_send_the_credential_are_relayed(offline, client, env):
    with Capture(env.environmentId, client=client) as capture:
        subprocess.run([sys.executable, "-c", THROUGH_THE_RELAY], env=capture.variables, check=True)
    assert posted(client, env) == ["direct", "direct", "tunnelled", "tunnelled"]
    assert not os.path.exists(capture.variables["SSL_CERT_FILE"])


def test_settings_are_applied_exactly_as_the_command_applies_them(client, env, tmp_path):
    (tmp_path / ".wgetrc").write_text("tries = 1")
    (tmp_path / "root.pem").write_text("-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\nignored")
    inherited = {
        "HOME": str(tmp_path),
        "SSL_CERT_FILE": str(tmp_path / "root.pem"),
        "NO_PROXY": "Slack.com, .app intranet.example,*",
        "NODE_OPTIONS": "--no-warnings",
        "SLACK_TOKEN": "Bearer xoxb-" + "1" * 30,
        "SOUNDSTAGE_API_KEY": "secret",
    }
    added = {"PYTHONPATH": "/mine", "SOUNDSTAGE_PROMPT": "kept"}
    reply, folder = client.get_capture(env.environmentId), tmp_path / "files"

    def take_files():
        files = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
        for path in files:
            path.unlink()
        return files

    ours = CaptureDocument.parse(reply).apply(folder, ("127.0.0.1", 9), inherited, added)
    our_files = take_files()
    placement = {"dir": str(folder), "proxyUrl": env.proxyUrl, "relay": {"host": "127.0.0.1", "port": 9}}
    given = [str(REPOSITORY / "dist/capture/apply.js"), reply, {**placement, "inherited": inherited, "added": added}]
    assert ours == json.loads(
        subprocess.check_output(["node", "-e", APPLY_IN_NODE], input=json.dumps(given), text=True)
    )
    assert our_files == take_files()
    assert ours["SLACK_TOKEN"] == "Bearer xoxb-soundstage"


def test_settings_of_a_later_format_are_refused(client, env):
    with pytest.raises(SoundstageError, match="upgrade"):
        CaptureDocument.parse({**client.get_capture(env.environmentId), "version": 2})
