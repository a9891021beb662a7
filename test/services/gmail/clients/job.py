"""Starts from a refresh token, and uses a batch, a resumable upload, served discovery and a service account."""

import base64
import io
import json
from email.message import EmailMessage

import httplib2
from google.oauth2 import service_account
from google.oauth2.credentials import Credentials
from google_auth_httplib2 import AuthorizedHttp
from googleapiclient.discovery import build
from googleapiclient.http import MediaIoBaseUpload

gmail = build("gmail", "v1", credentials=Credentials.from_authorized_user_file("token.json"), static_discovery=False)
users = gmail.users()
# So long a URL is sent as a form.
query = "from:ewan has:attachment" + " " * 2100
[found] = users.threads().list(userId="me", q=query).execute()["threads"]
ids = [
    message["id"]
    for message in users.threads().get(userId="me", id=found["id"], fields="messages/id").execute()["messages"]
]

replies = []
batch = gmail.new_batch_http_request(lambda _, reply, error: replies.append(reply or error.status_code))
for message_id in [*ids, "abc"]:
    batch.add(users.messages().get(userId="me", id=message_id))
batch.execute()
*_, last, missing = replies
assert missing == 404

headers = {header["name"]: header["value"] for header in last["payload"]["headers"]}
attachment_id = last["payload"]["parts"][1]["body"]["attachmentId"]
fares = users.messages().attachments().get(userId="me", messageId=last["id"], id=attachment_id).execute()["data"]
reply = EmailMessage()
reply["To"], reply["Cc"], reply["Subject"] = headers["From"], "rosa.quintero@puffinway.example", headers["Subject"]
reply["In-Reply-To"] = reply["References"] = headers["Message-ID"]
reply.set_content("These are the fares that we will load.")
reply.add_attachment(base64.urlsafe_b64decode(fares), "text", "csv", filename="checked.csv")
reply.add_attachment(bytes(600_000), "application", "pdf", filename="guide.pdf")
media = MediaIoBaseUpload(io.BytesIO(reply.as_bytes()), "message/rfc822", chunksize=256 * 1024, resumable=True)
users.messages().send(userId="me", body={"threadId": found["id"]}, media_body=media).execute()

label = users.labels().create(userId="me", body={"name": "Kelpie"}).execute()
change = {"addLabelIds": [label["id"]], "removeLabelIds": ["INBOX"]}
users.threads().modify(userId="me", id=found["id"], body=change).execute()

key = service_account.Credentials.from_service_account_file(
    "key.json", scopes=["https://mail.google.com/"], subject="rosa.quintero@puffinway.example"
)
# Even a client that turns its proxy off is captured.
rosa = build("gmail", "v1", http=AuthorizedHttp(key, httplib2.Http(proxy_info=None))).users()
received = []
for message in rosa.messages().list(userId="me", q="filename:guide.pdf").execute()["messages"]:
    read = rosa.messages().get(userId="me", id=message["id"], format="metadata", metadataHeaders=["Subject"]).execute()
    received.append(read["payload"]["headers"][0]["value"])
print(json.dumps({"colleague": rosa.getProfile(userId="me").execute()["emailAddress"], "received": received}))
