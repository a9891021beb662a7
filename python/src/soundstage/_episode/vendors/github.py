"""PyGithub takes no session, and its one hook is global. So the session travels in one of the client's settings."""

from __future__ import annotations

from typing import Any

from github import Auth, Github
from github.Requester import HTTPRequestsConnectionClass, HTTPSRequestsConnectionClass, Requester
from requests import Session


class _Route(str):
    """Stands where PyGithub keeps `verify`, which it hands to every connection of a client and of its copies."""

    session: Session


class _Connection(HTTPSRequestsConnectionClass):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if isinstance(route := kwargs.get("verify"), _Route):
            self.session.trust_env = False
            self.session.adapters = route.session.adapters


def github_client(session: Session, token: str, options: dict[str, Any]) -> Any:
    # Other clients have no route, and connect as they did.
    Requester.injectConnectionClasses(HTTPRequestsConnectionClass, _Connection)
    route = _Route("soundstage")
    route.session = session
    unpaced = {"seconds_between_requests": None, "seconds_between_writes": None}
    return Github(auth=Auth.Token(token), verify=route, **{**unpaced, **options})
