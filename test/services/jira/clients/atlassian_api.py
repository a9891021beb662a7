import io
import json

from atlassian import Jira

jira = Jira("https://puffinway.atlassian.net", username="pip@puffinway.example", password="ATATT-any", cloud=True)
found = jira.enhanced_jql('summary ~ "fridge"')["issues"]


def create(kind, summary, **more):
    return jira.create_issue({"project": {"key": "IT"}, "issuetype": {"name": kind}, "summary": summary, **more})["key"]


key = create("Story", "Choose a model", parent={"key": create("Epic", "New phones")})
jira.update_issue_field(key, {"description": "Under *300* pounds"})
board = jira.get_all_agile_boards(project_key="IT")["values"][0]
sprint = jira.get_all_sprints_from_board(board["id"], state="active")["values"][0]
jira.add_issues_to_sprint(sprint["id"], [key])
jira.set_issue_status(key, "In Progress")
jira.issue_add_comment(key, "Started")
file = io.BytesIO(b"A or B")
file.name = "models.txt"
[attachment] = jira.add_attachment_object(key, file)
print(json.dumps([found[0]["key"], jira.get_attachment_content(attachment["id"]).decode()]))
