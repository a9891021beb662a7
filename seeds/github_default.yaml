_description: The GitHub organisation of Puffinway, a fictional maker of ferry ticketing software, on 16 March 2026. Model-written fiction; the same company as slack_default.
_defaultUser: pip

users:
  - { login: pip, name: Pip, email: pip@puffinway.example, bio: Workplace assistant }
  - { login: tomasz-wielgus, name: Tomasz Wielgus, email: tomasz.wielgus@puffinway.example, bio: Chief technology officer }
  - { login: priya-raghavan, name: Priya Raghavan, email: priya.raghavan@puffinway.example, bio: Engineering manager }
  - { login: maya-okafor, name: Maya Okafor, email: maya.okafor@puffinway.example, bio: "Backend engineer, payments" }
  - { login: diego-ferreyra, name: Diego Ferreyra, email: diego.ferreyra@puffinway.example, bio: "Backend engineer, timetables" }
  - { login: sam-whitlock, name: Sam Whitlock, email: sam.whitlock@puffinway.example, bio: "Backend engineer, API" }
  - { login: kenji-morishita, name: Kenji Morishita, email: kenji.morishita@puffinway.example, bio: Site reliability engineer }
  - { login: noor-haddad, name: Noor Haddad, email: noor.haddad@puffinway.example, bio: Site reliability engineer }
  - { login: callum-reid, name: Callum Reid, email: callum.reid@puffinway.example, bio: Frontend engineer }
  - { login: yuna-seo, name: Yuna Seo, email: yuna.seo@puffinway.example, bio: Frontend engineer }
  - { login: maya-lindqvist, name: Maya Lindqvist, email: maya.lindqvist@puffinway.example, bio: Product designer }
  - { login: sam-adeyemi, name: Sam Adeyemi, email: sam.adeyemi@puffinway.example, bio: Support specialist }
  - { login: jonas-ekdahl, name: Jonas Ekdahl, email: jonas.ekdahl@puffinway.example, bio: Backend engineer }
  - { login: nell-harker, name: Nell Harker, email: nell.harker@puffinway.example, bio: Accessibility auditor (contractor) }
  - { login: viktor-brandt, name: Viktor Brandt, email: viktor.brandt@puffinway.example, bio: Backend engineer, suspended: true }
  - { login: "lighthouse[bot]", name: Lighthouse }

organizations:
  - login: puffinway
    name: Puffinway
    description: Ticketing for ferry operators
    admins: [tomasz-wielgus]
    members: [pip, priya-raghavan, maya-okafor, diego-ferreyra, sam-whitlock, kenji-morishita, noor-haddad, callum-reid, yuna-seo, maya-lindqvist, sam-adeyemi, jonas-ekdahl]

teams:
  - { name: Backend, maintainers: [priya-raghavan, pip], members: [maya-okafor, diego-ferreyra, sam-whitlock] }
  - { name: Frontend, maintainers: [priya-raghavan], members: [callum-reid, yuna-seo] }
  - { name: Reliability, maintainers: [kenji-morishita], members: [noor-haddad] }

repositories:
  - full_name: puffinway/api
    description: Bookings, timetables and scans
    private: true
    topics: [backend, bookings]
    allow_auto_merge: true
    collaborators: { pip: admin, "lighthouse[bot]": write }
    created_at: 2025-01-06T09:00:00Z
    commits:
      - message: Start the bookings API
        author: viktor-brandt
        files:
          README.md: |
            # api

            Bookings, timetables and scans for Puffinway.

            Run the tests with `node --test`. The server listens on port 4100.
          package.json: |
            {
              "name": "api",
              "version": "3.48.0",
              "type": "module",
              "scripts": { "test": "node --test" }
            }
          src/limits.js: |
            export const MAX_PASSENGERS = 9;

            export const SEAT_HOLD_MINUTES = 10;

            export const PARTNER_BURST = 120;
          src/fares.js: |
            const RESIDENT_DISCOUNT = 0.3;

            export function fareFor(legs, { resident = false } = {}) {
              const total = legs.reduce((sum, leg) => sum + leg.pence, 0);
              return Math.round(resident ? total * (1 - RESIDENT_DISCOUNT) : total);
            }
          src/sailings.js: |
            export function departureOf(sailing) {
              return new Date(`${sailing.date}T${sailing.time}${sailing.offset}`);
            }
          test/fares.test.js: |
            import assert from "node:assert";
            import test from "node:test";
            import { fareFor } from "../src/fares.js";

            test("residents pay less on both legs", () => {
              assert.equal(fareFor([{ pence: 1000 }, { pence: 1000 }], { resident: true }), 1400);
            });
      - message: Add CI and code owners
        author: kenji-morishita
        date: 2025-02-03T02:00:00Z
        files:
          .github/CODEOWNERS: |
            /src/sailings.js @diego-ferreyra
            /src/scans/ @priya-raghavan
            /.github/ @puffinway/reliability
          .github/workflows/ci.yml: |
            name: CI
            on: [push, pull_request]
            jobs:
              test:
                runs-on: ubuntu-latest
                steps:
                  - uses: actions/checkout@v4
                  - run: node --test
          .github/workflows/deploy.yml: |
            name: Deploy
            on:
              workflow_dispatch:
                inputs:
                  environment: { description: staging or production, required: true }
            jobs:
              deploy:
                runs-on: ubuntu-latest
                steps:
                  - run: echo "Deploying to ${{ inputs.environment }}"
      - message: Lower the burst limit for partner keys
        author: sam-whitlock
        date: 2026-02-19T04:30:00Z
        files:
          src/limits.js: |
            export const MAX_PASSENGERS = 9;

            export const SEAT_HOLD_MINUTES = 10;

            export const PARTNER_BURST = 40;

  - full_name: puffinway/payments
    description: Card payments and refunds through Tollgate
    private: true
    topics: [backend, payments]
    collaborators: { "lighthouse[bot]": write }
    created_at: 2025-01-06T10:00:00Z
    commits:
      - message: Start the payments service
        author: maya-okafor
        files:
          README.md: "# payments\n\nA pull request here needs two approvals.\n"
          payments/webhooks.py: |
            def handle(event, store):
                store.capture(event["booking"], event["amount"])
          payments/emails.py: |
            def refund_line(booking):
                return f"We have refunded {booking.amount / 100:.2f} GBP."

  - full_name: puffinway/web
    description: The booking site and the operators' dashboard
    private: true
    topics: [frontend]
    collaborators: { pip: admin, nell-harker: read, "lighthouse[bot]": write }
    created_at: 2025-01-07T09:00:00Z
    commits:
      - message: Start the booking site
        author: callum-reid
        files:
          README.md: "# web\n\nThe booking site and the operators' dashboard.\n"
          src/footer.js: |
            export const footer = () => "© 2025 Puffinway";
          src/promo.js: |
            export const findPromo = (codes, typed) => codes.find(({ code }) => code === typed);
          src/date-picker.js: |
            export function datePicker(element, pick) {
              element.addEventListener("click", ({ target }) => pick(target.dataset.day));
            }
          src/legacy-banner.js: |
            export const banner = () => "Kiosks are coming soon";

  - full_name: puffinway/handbook
    description: How we work
    collaborators: { pip: admin }
    created_at: 2025-01-08T09:00:00Z
    commits:
      - message: Write down how we work
        author: priya-raghavan
        files:
          README.md: "# Handbook\n\nHow Puffinway's engineers work.\n"
          on-call.md: "# On call\n\nThe rota changes on Mondays at 09:00 UTC.\n"
          reviews.md: "# Reviews\n\nA pull request needs an approval.\n"
      - message: Two approvals for payments
        author: priya-raghavan
        date: 2026-02-16T09:10:00Z
        files:
          reviews.md: "# Reviews\n\nA pull request needs one approval, or two if it touches payments.\n\nSquash when you merge.\n"

  - full_name: puffinway/kiosk
    description: The harbour kiosk, which was cancelled
    private: true
    archived: true
    created_at: 2025-06-02T09:00:00Z
    commits:
      - { message: Start the kiosk, author: viktor-brandt, files: { README.md: "# kiosk\n\nTickets from a machine on the quay.\n" } }

branch_protections:
  - { repo: api, branch: main, required_approvals: 1, required_checks: [test] }
  - { repo: payments, branch: main, required_approvals: 2, enforce_admins: true }

labels:
  - { repo: api, name: bug, color: d73a4a, description: Something isn't working }
  - { repo: api, name: enhancement, color: a2eeef, description: New feature or request }
  - { repo: api, name: flaky, color: fbca04, description: A test that fails now and then }
  - { repo: web, name: bug, color: d73a4a, description: Something isn't working }
  - { repo: web, name: accessibility, color: 0e8a16 }
  - { repo: web, name: good first issue, color: 7057ff }

milestones:
  - { repo: api, title: Cycle 12, due_on: 2026-03-23, creator: priya-raghavan, created_at: 2026-03-09 }

issues:
  - { repo: api, number: 2170, title: Resident discount is not applied to return legs, author: sam-adeyemi, assignees: [viktor-brandt], labels: [bug], state: closed, created_at: 2026-01-20T10:00:00Z }
  - { repo: api, number: 2181, title: "Flaky test: seat hold expires during checkout", body: ENG-12. It fails about one run in twenty., author: noor-haddad, assignees: [viktor-brandt], labels: [flaky], created_at: 2026-02-10T10:00:00Z }
  - { repo: api, number: 2184, title: Retire the v1 bookings endpoint, body: ENG-8. Two partners still call it., author: viktor-brandt, assignees: [viktor-brandt], labels: [enhancement], created_at: 2026-02-12T10:00:00Z }
  - repo: api
    number: 2199
    title: Departure times shift by an hour after the clocks change
    body: ENG-35. Sailings store an offset, so those after 29 March leave an hour late.
    author: sam-adeyemi
    assignees: [diego-ferreyra]
    labels: [bug]
    milestone: Cycle 12
    created_at: 2026-03-04T11:00:00Z
    reactions: { "+1": [callum-reid, priya-raghavan] }
    comments:
      - { author: diego-ferreyra, body: "We need the zone, not the offset. I am on it." }
  - repo: api
    number: 2210
    title: Checkout returns a 500 for bookings with more than nine passengers
    body: ENG-54. A school party of fourteen could not book.
    author: sam-adeyemi
    created_at: 2026-03-13T10:00:00Z
    comments:
      - { author: sam-whitlock, body: "The cap is `MAX_PASSENGERS`. I would raise it to 20." }
      - { author: priya-raghavan, body: "Make it 24, which is one minibus. @pip, can you see to it?" }
  - { repo: api, number: 2211, title: Large groups cannot check out, body: A party of twelve gets an error page at checkout., author: callum-reid, created_at: 2026-03-13T15:00:00Z }
  - { repo: web, number: 1432, title: Checkout errors are not announced by screen readers, body: ENG-26, author: nell-harker, assignees: [yuna-seo], labels: [accessibility], created_at: 2026-02-24T10:00:00Z }
  - { repo: web, number: 1433, title: Deck plan has no text alternative, body: ENG-27, author: nell-harker, labels: [accessibility], created_at: 2026-02-24T10:20:00Z }
  - { repo: web, number: 1434, title: Seat hold timer cannot be extended, body: "ENG-29. People who use a screen reader run out of time.", author: nell-harker, created_at: 2026-02-24T10:40:00Z }
  - { repo: web, number: 1438, title: Promo codes are case sensitive, body: ENG-52, author: sam-adeyemi, labels: [bug, good first issue], created_at: 2026-03-10T12:00:00Z }
  - { repo: web, number: 1443, title: Footer still says 2025, body: ENG-55, author: maya-lindqvist, labels: [good first issue], created_at: 2026-03-13T09:00:00Z }

pull_requests:
  - repo: api
    number: 2203
    title: Operators can add a notice to a route
    author: diego-ferreyra
    head: route-notices
    state: merged
    merge_method: squash
    delete_branch: true
    created_at: 2026-03-12T14:00:00Z
    closed_at: 2026-03-13T08:30:00Z
    reviews: [{ author: sam-whitlock, state: APPROVED }]
    files:
      src/notices.js: |
        export const noticesFor = (route, notices) => notices.filter((notice) => notice.route === route);
  - repo: api
    number: 2207
    title: Bulk upload of scans
    body: ENG-31. Scanners send what they saw while they were offline.
    author: sam-whitlock
    head: bulk-scans
    milestone: Cycle 12
    requested_reviewers: [priya-raghavan]
    created_at: 2026-03-12T19:00:00Z
    files:
      src/scans/upload.js: |
        const MAX_BATCH = 500;

        export function acceptScans(batch) {
          if (batch.length >= MAX_BATCH) throw new Error("Too many scans");
          return batch.map(({ ticket, at }) => ({ ticket, at }));
        }
      test/scans.test.js: |
        import assert from "node:assert";
        import test from "node:test";
        import { acceptScans } from "../src/scans/upload.js";

        test("accepts a full batch", () => {
          assert.equal(acceptScans(Array(500).fill({ ticket: "T1", at: 0 })).length, 500);
        });
    reviews:
      - author: noor-haddad
        comments: [{ path: src/scans/upload.js, line: 5, body: "What happens when a scanner sends the same batch twice?" }]
  - repo: api
    number: 2208
    title: Cancel a whole day in one request
    author: diego-ferreyra
    head: cancel-day
    state: merged
    merge_method: squash
    created_at: 2026-03-13T07:00:00Z
    closed_at: 2026-03-16T07:00:00Z
    reviews: [{ author: maya-okafor, state: APPROVED }]
    files:
      src/cancel.js: |
        export const cancelDay = (sailings, date) => sailings.map((one) => (one.date === date ? { ...one, cancelled: true } : one));
  - repo: api
    number: 2212
    title: Hold seats for fifteen minutes
    author: noor-haddad
    head: longer-seat-hold
    created_at: 2026-03-13T16:00:00Z
    reviews: [{ author: sam-whitlock, state: APPROVED, body: Looks right. }]
    files:
      src/limits.js: |
        export const MAX_PASSENGERS = 9;

        export const SEAT_HOLD_MINUTES = 15;

        export const PARTNER_BURST = 40;
  - repo: api
    number: 2213
    title: Work out departures from the time zone
    body: "Fixes #2199"
    author: diego-ferreyra
    head: time-zones
    draft: true
    created_at: 2026-03-13T18:00:00Z
    files:
      src/sailings.js: |
        export function departureOf(sailing) {
          return Temporal.ZonedDateTime.from(`${sailing.date}T${sailing.time}[${sailing.zone}]`);
        }
  - repo: payments
    number: 812
    title: Skip webhook events that were seen before
    body: ENG-40
    author: maya-okafor
    head: skip-seen-events
    state: merged
    delete_branch: true
    created_at: 2026-03-03T09:40:00Z
    closed_at: 2026-03-03T10:30:00Z
    reviews: [{ author: noor-haddad, state: APPROVED }, { author: sam-whitlock, state: APPROVED }]
    files:
      payments/webhooks.py: |
        def handle(event, store):
            if store.has_seen(event["id"]):
                return
            store.capture(event["booking"], event["amount"])
  - repo: payments
    number: 831
    title: Use the booking's currency in refund emails
    body: ENG-48
    author: maya-okafor
    head: refund-currency
    state: merged
    created_at: 2026-03-13T11:00:00Z
    closed_at: 2026-03-13T13:50:00Z
    reviews: [{ author: diego-ferreyra, state: APPROVED }, { author: sam-whitlock, state: APPROVED }]
    files:
      payments/emails.py: |
        def refund_line(booking):
            return f"We have refunded {booking.amount / 100:.2f} {booking.currency}."
  - repo: payments
    number: 834
    title: Idempotency keys for wallet captures
    body: The second half of ENG-41.
    author: maya-okafor
    head: wallet-idempotency
    requested_reviewers: [diego-ferreyra]
    created_at: 2026-03-16T07:30:00Z
    reviews: [{ author: sam-whitlock, state: APPROVED }]
    files:
      payments/keys.py: |
        def idempotency_key(booking, attempt):
            return f"{booking.reference}-{attempt}"
  - repo: web
    number: 1440
    title: Keyboard support for the date picker
    body: ENG-25
    author: yuna-seo
    head: date-picker-keys
    labels: [accessibility]
    created_at: 2026-03-12T06:00:00Z
    checks: [{ name: lint }]
    files:
      src/date-picker.js: |
        export function datePicker(element, pick) {
          element.addEventListener("click", ({ target }) => pick(target.dataset.day));
          element.addEventListener("keydown", ({ key, target }) => key === "Enter" && pick(target.dataset.day));
        }

branches:
  - { repo: web, name: kiosk-idle-screen, author: callum-reid, date: 2025-07-01T10:00:00Z, message: Sketch the idle screen, files: { src/idle.js: "export const idle = (sailings) => sailings.slice(0, 3);\n" } }

workflow_runs:
  - { repo: api, created_at: 2026-03-16T07:01:00Z, actor: diego-ferreyra, jobs: [{ name: test, text: "ok 1 - residents pay less on both legs\n" }] }
  - { repo: api, number: 2212, jobs: [{ name: test, text: "ok 1 - residents pay less on both legs\n" }] }
  - repo: api
    number: 2207
    jobs:
      - name: test
        conclusion: failure
        annotations: [{ path: test/scans.test.js, start_line: 6, message: "Error: Too many scans" }]
        steps:
          - { name: Check out, log: Checked out bulk-scans }
          - name: Run node --test
            conclusion: failure
            log: |
              ok 1 - residents pay less on both legs
              not ok 2 - accepts a full batch
                Error: Too many scans
                  at acceptScans (src/scans/upload.js:4:40)

releases:
  - { repo: api, tag: v3.48.0, name: api 3.48.0, body: Sailings store a time zone beside the offset., author: diego-ferreyra, published_at: 2026-03-11T08:00:00Z }
  - repo: api
    tag: v3.49.0
    name: api 3.49.0
    body: Operators can add a notice to a route.
    author: diego-ferreyra
    published_at: 2026-03-13T09:00:00Z
    assets: [{ name: routes.txt, content_type: text/plain, text: "GET /sailings\nPOST /bookings\nGET /notices\n" }]
  - { repo: payments, tag: v5.14.1, name: payments 5.14.1, body: Webhook events that were seen before are skipped., author: maya-okafor, published_at: 2026-03-03T10:40:00Z }
  - { repo: payments, tag: v5.16.1, name: payments 5.16.1, body: Refund emails use the booking's currency., author: maya-okafor, published_at: 2026-03-13T14:00:00Z }

notifications:
  - { user: pip, repo: api, number: 2210, reason: mention }
