"""Each file here runs in a virtual environment that has its framework; .ci/python says which."""

import pytest

from soundstage import ThrowawayServer
from trials import Trials


@pytest.fixture
def trials(bubblewrap, monkeypatch):
    """With a server of its own, since a trial stops it."""
    with ThrowawayServer() as server:
        monkeypatch.setenv("SOUNDSTAGE_BASE_URL", server.base_url)
        monkeypatch.setenv("SOUNDSTAGE_API_KEY", server.api_key)
        yield Trials(server)
