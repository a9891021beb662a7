from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..http_clients import HttpClients

if TYPE_CHECKING:
    from slack_sdk import WebClient
    from slack_sdk.web.async_client import AsyncWebClient


class Clients(HttpClients):
    """Clients for this process that reach one environment by the vendors' own URLs, and reach nothing else.

    No variable is set, so any number of episodes can run side by side, beside calls to a real model.
    """

    def slack(self, token: str = "xoxb-soundstage", **options: Any) -> WebClient:
        from slack_sdk import WebClient

        return WebClient(token, proxy=self._proxy_url, ssl=self.ssl_context, **options)

    def async_slack(self, token: str = "xoxb-soundstage", **options: Any) -> AsyncWebClient:
        from slack_sdk.web.async_client import AsyncWebClient

        return AsyncWebClient(token, proxy=self._proxy_url, ssl=self.ssl_context, **options)

    def box(self, token: str = "soundstage") -> Any:
        """A `BoxClient` of Box's SDK."""
        from box_sdk_gen import BoxClient, BoxDeveloperTokenAuth, BoxNetworkClient, NetworkSession

        network = NetworkSession(network_client=BoxNetworkClient(self.requests()))
        return BoxClient(BoxDeveloperTokenAuth(token), network_session=network)

    def jira(self, server: str, **options: Any) -> Any:
        """An `atlassian.Jira` of atlassian-python-api."""
        from atlassian import Jira

        return Jira(server, session=self.requests(), **{"cloud": True, **options})

    def github(self, token: str = "ghp_soundstage", **options: Any) -> Any:
        """A `Github` of PyGithub."""
        from .github import github_client

        return github_client(self.requests(), token, options)
