# shellcheck shell=bash disable=SC2154
# Frameworks for bots, and third parties' clients of Slack and Linear.
provide bolt-python from_pypi "$python" 'slack_bolt>=1.31,<2' linear-api==0.2.0
provide chat-sdk from_npm chat@4.41.0 @chat-adapter/slack@4.41.0 @chat-adapter/linear@4.41.0 @chat-adapter/state-memory@4.41.0
provide slack-mcp-server from_npm slack-mcp-server@1.3.0
provide bun from_npm @oven/bun-linux-x64@1.5.0
# Only the modules, so that the test builds its program with no network.
go_modules() { mkdir -p "$1" && (cd "$1" && go mod init client && go get "${@:2}" && go build "${2%@*}"); }
provide slack-go go_modules github.com/slack-go/slack@v0.36.0
