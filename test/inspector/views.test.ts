// The views of mail, calendars and files.
import { describe, expect, test } from "vitest";
import { Caller } from "../services/box/account.js";
import { caller, EVENTS, SEED } from "../services/calendar/office.js";
import { mail, openMail } from "../services/gmail/support.js";
import { useStage } from "../support/stage.js";
import { expectInert, HOSTILE, noBrowser, openTab, picture, useBrowser } from "./browser.js";

describe.skipIf(noBrowser)("the inspector", () => {
  const stage = useStage();
  const browse = useBrowser();

  async function open({ id }: { id: string }, tab: string) {
    const page = await browse(`${stage.url}/#/env/${id}`);
    await openTab(page, tab);
    return page;
  }

  test("shows a mailbox and a conversation, and a message as no more than text", async () => {
    const { send, environment } = await openMail(stage, { template: "gmail_default" });
    await send(mail({ To: "support@puffinway.example", Subject: "Odd words" }, HOSTILE));
    const page = await open(environment, "Gmail");
    await page
      .getByRole("link", { name: /Odd words/ })
      .last()
      .click();
    await expectInert(page);
    await page.getByRole("link", { name: /Fares for our three routes/ }).click();
    await page.getByText("kelpie-fares-april.csv").waitFor();
    await picture(page, "gmail-conversation");
  });

  test("shows the week of a new event, and its description as no more than text", async () => {
    const environment = await stage.environment({ template: "calendar_default" });
    const [start, end] = ["10", "11"].map((hour) => ({ dateTime: `2026-03-17T${hour}:00:00Z` }));
    const attendees = [{ email: "priya.raghavan@puffinway.example" }];
    await caller(environment).post(EVENTS, {
      summary: "Odd words",
      location: HOSTILE,
      description: HOSTILE,
      start,
      end,
      attendees,
    });
    const page = await open(environment, "Calendar");
    await page.getByRole("link", { name: /Odd words/ }).click();
    await expectInert(page);
    await picture(page, "calendar-event");
  });

  test("with no events, shows the week in which the calendar was last changed", async () => {
    const calendars = [{ id: "trials", summary: "Sea trials", owner_id: "ana", updated_at: "2026-03-18T09:00:00Z" }];
    const seed = { ...SEED, calendars, calendar_events: [] };
    const page = await open(await stage.environment({ service: "calendar", seed }), "Calendar");
    await page.getByRole("link", { name: "Sea trials" }).click();
    await page.getByRole("heading", { name: "Sea trials" }).waitFor();
    expect(await page.getByText("Week of").textContent()).toContain("Week of 16 Mar 2026");
  });

  test("shows the folder of a new file, and its content as no more than text", async () => {
    const environment = await stage.environment({ template: "box_default" });
    const box = new Caller(environment);
    const [folder] = (await box.ok("GET /search?query=Customers&type=folder")).entries;
    await box.upload({ name: "Odd words.txt", parent: { id: folder.id } }, HOSTILE);
    const page = await open(environment, "Box");
    await page.getByRole("link", { name: "Odd words.txt" }).first().click();
    await expectInert(page);
    await picture(page, "box-file");
  });
});
