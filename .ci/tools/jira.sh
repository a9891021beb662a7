# shellcheck shell=bash disable=SC2154
provide jira-python from_pypi "$python" jira==3.10.5 atlassian-python-api==4.0.7 mcp-atlassian==0.23.1
