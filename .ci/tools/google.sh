# shellcheck shell=bash disable=SC2154
# Google's Python client, which holds the discovery documents that replies are checked against. It has no PySocks.
provide google-python from_pypi "$python" google-api-python-client==2.204.1 'langchain-google-community[gmail]>=5.1,<6'
