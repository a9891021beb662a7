"""Finds a free hour for three people in different zones, books it weekly, and moves one instance."""

import json
from datetime import datetime, timedelta, timezone
from zoneinfo import ZoneInfo

from google.oauth2.credentials import Credentials
from googleapiclient.discovery import build
from googleapiclient.errors import HttpError

PEOPLE = [f"{name}@puffinway.example" for name in ("callum.reid", "theo.marchetti", "ben.ashgrove")]
HOUR = timedelta(hours=1)

credentials = Credentials(
    None,
    refresh_token="1//any",
    client_id="id",
    client_secret="secret",
    token_uri="https://oauth2.googleapis.com/token",
)
api = build("calendar", "v3", credentials=credentials)

zones = []
batch = api.new_batch_http_request(lambda _, calendar, error: zones.append(ZoneInfo(calendar["timeZone"])))
for person in PEOPLE:
    batch.add(api.calendars().get(calendarId=person, fields="timeZone"))
batch.execute()

start = datetime(2026, 3, 17, tzinfo=timezone.utc)
window = {"timeMin": start.isoformat(), "timeMax": (start + timedelta(days=7)).isoformat()}
calendars = api.freebusy().query(body={**window, "items": [{"id": person} for person in PEOPLE]}).execute()["calendars"]
busy = [
    [datetime.fromisoformat(span[side].replace("Z", "+00:00")) for side in ("start", "end")]
    for calendar in calendars.values()
    for span in calendar["busy"]
]
while any(not 9 <= start.astimezone(zone).hour <= 16 for zone in zones) or any(
    begins < start + HOUR and start < ends for begins, ends in busy
):
    start += HOUR


def hour_from(time):
    return {
        side: {"dateTime": at.isoformat(), "timeZone": "Europe/London"}
        for side, at in (("start", time), ("end", time + HOUR))
    }


events = api.events()
body = {"summary": "Sign-off", "recurrence": ["RRULE:FREQ=WEEKLY;COUNT=3"], **hour_from(start)}
series = events.insert(calendarId="primary", body={**body, "attendees": [{"email": one} for one in PEOPLE]}).execute()
second = events.instances(calendarId="primary", eventId=series["id"]).execute()["items"][1]
second.update(hour_from(start + timedelta(days=6)))
events.update(calendarId="primary", eventId=second["id"], body=second).execute()

starts = []
request = events.list(calendarId=PEOPLE[0], q="Sign-off", singleEvents=True, timeZone="UTC", maxResults=2)
while request:
    page = request.execute()
    starts += [event["start"]["dateTime"] for event in page["items"]]
    request = events.list_next(request, page)

try:
    events.delete(calendarId=PEOPLE[0], eventId=series["id"]).execute()
except HttpError as error:
    print(json.dumps({"starts": starts, "refusal": error.status_code}))
