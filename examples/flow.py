"""One episode, from init_env to delete_env. Start `soundstage serve` first."""

from soundstage import BashExecutorProxy, Soundstage

client = Soundstage()
env = client.init_env(templateName="slack_default")
run = client.start_run(envId=env.environmentId)

# This stands for what an agent would write. It names the real host, and the proxy answers.
with BashExecutorProxy(env.environmentId, client=client) as shell:
    shell.execute("curl -s https://slack.com/api/chat.postMessage -d channel=#general -d text=Hello")

diff = client.diff_run(run.runId)
for row in diff.diff["inserts"]:
    print("added to", row["__table__"])

greeting = {"diff_type": "added", "entity": "messages", "where": {"message_text": "Hello"}, "expected_count": 1}
result = client.evaluate_run(run.runId, expectedOutput={"assertions": [greeting]})
print(f"{result.status}, with reward {result.reward}")

client.delete_env(env.environmentId)
