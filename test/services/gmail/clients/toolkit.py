"""LangChain's Gmail tools, called as a model would call them."""

import json

from google.oauth2.credentials import Credentials
from googleapiclient.discovery import build
from langchain_google_community import GmailToolkit

gmail = build("gmail", "v1", credentials=Credentials.from_authorized_user_file("token.json"))
tools = {tool.name: tool for tool in GmailToolkit(api_resource=gmail).get_tools()}

assert len(tools["search_gmail"].invoke({"query": "in:anywhere", "max_results": 50})) == 50
[found] = tools["search_gmail"].invoke({"query": "from:morag is:unread"})
[thread] = tools["search_gmail"].invoke({"query": "from:morag is:unread", "resource": "threads"})
message = tools["get_gmail_message"].invoke({"message_id": found["id"]})
messages = tools["get_gmail_thread"].invoke({"thread_id": thread["id"]})["messages"]
tools["create_gmail_draft"].invoke({"to": [message["sender"]], "subject": "Training", "message": "We will come."})
tools["send_gmail_message"].invoke(
    {"to": "rosa.quintero@puffinway.example", "subject": "From Morag", "message": message["body"]}
)
print(json.dumps({"subject": message["subject"], "body": message["body"], "threadLength": len(messages)}))
