import type { Row } from "../../../store/tables.js";
import type { Person } from "../../companies/company.js";
import type { CompanyService } from "../company-service.js";
import { eventRow, meetingsOf } from "./agenda.js";

const userRow = ({ email, name, zone }: Person): Row => ({
  email,
  display_name: name,
  time_zone: zone,
  shares: "reader",
});

export const calendar: CompanyService = {
  name: "calendar",
  title: () => "Google Calendar",

  seedOf(company) {
    const { assistant, people, domain } = company;
    const random = company.random("calendar rows");
    return {
      _defaultUser: assistant.email,
      calendar_users: [assistant, ...people].map(userRow),
      // With a service account listed, no other can act as a colleague. Its address cannot be read or guessed.
      calendar_tokens: [
        { token: `${company.random("calendar account").characters(32)}@iam.${domain}`, type: "service_account" },
      ],
      calendar_events: meetingsOf(company).map((meeting) => eventRow(company, random, meeting.host.email, meeting)),
    };
  },

  finish(task) {
    for (const person of task.newcomers) task.add("calendar", "calendar_users", userRow(person));
    task.allowed.push(
      {
        diff_type: "added",
        entity: "calendar.calendar_list_entries",
        where: { user_id: task.company.assistant.email },
      },
      { diff_type: "changed", entity: "calendar.calendar_event_attendees", fields: ["display_name"] },
    );
  },
};
