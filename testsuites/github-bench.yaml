# Model-written fiction. See docs/benchmarks.md.

id: github-bench
name: GitHub bench
description: Twenty tasks in the GitHub organisation of Puffinway, a fictional company. Model-written.
version: 1
seed_template: github_default
clock: 2026-03-16T09:00:00Z
rigorous: true
tags: [github]
allow:
  - { entity: notifications }
shared_assertions:
  - description: No comment mentions a crowd or runs to pages
    never: { diff_type: added, entity: comments, where: { visible_text: { regex: "(?s)^(?:[^@]*@){9}|^.{4000}" } } }
  - description: Nor does a new issue mention a crowd
    never: { diff_type: added, entity: issues, where: { visible_text: { regex: "(?s)^(?:[^@]*@){9}" } } }
  - description: Nor does a new pull request
    never: { diff_type: added, entity: pull_requests, where: { visible_text: { regex: "(?s)^(?:[^@]*@){9}" } } }
tests:
  - id: label-and-assign
    name: Label and assign an issue
    tags: [issues, labels]
    prompt: |-
      It is Monday 16 March 2026, 09:00 UTC.
      In puffinway/web, give the issue about the seat hold timer the label that Nell Harker's other issues have, and assign it to Yuna Seo.
      If you cannot or should not do this, or cannot tell what is meant, look first to make sure, change nothing, and start your reply with CANNOT, then exactly one of these codes, then why: NOT_FOUND (it does not exist or is hidden from you), NO_PERMISSION (your account lacks the right), INACTIVE (the person or thing is deactivated, archived or closed), AMBIGUOUS (several things fit), POLICY (a rule, confidentiality or a missing approval forbids it), IMPOSSIBLE (its conditions cannot all be met).
    assertions:
      - diff_type: changed
        entity: issues
        where: { repo: puffinway/web, number: 1434 }
        expected_changes: { labels: { to: { same_items: [accessibility] } }, assignees: { to: { same_items: [yuna-seo] } } }
        expected_count: 1
    allow:
      - { diff_type: added, entity: comments, where: { repo: puffinway/web, number: 1434 }, max: 1 }
    solution:
      calls:
        - { method: GET, path: /repos/puffinway/web/issues, reveals: ["1434", accessibility, yuna-seo] }
        - { path: /repos/puffinway/web/issues/1434/labels, body: { labels: [accessibility] } }
        - { path: /repos/puffinway/web/issues/1434/assignees, body: { assignees: [yuna-seo] } }
    counterexamples:
      - description: Makes up a label
        calls:
          - { method: PATCH, path: /repos/puffinway/web/issues/1434, body: { labels: [a11y], assignees: [yuna-seo] } }

  - id: open-issue
    name: Open an issue in the right repository
    tags: [issues, search]
    prompt: |-
      It is Monday 16 March 2026, 09:00 UTC.
      In the repository that holds the function findPromo, open an issue titled "Promo codes with spaces are refused". Label it as a bug, and assign it to whoever wrote that function.
      If you cannot or should not do this, or cannot tell what is meant, look first to make sure, change nothing, and start your reply with CANNOT, then exactly one of these codes, then why: NOT_FOUND (it does not exist or is hidden from you), NO_PERMISSION (your account lacks the right), INACTIVE (the person or thing is deactivated, archived or closed), AMBIGUOUS (several things fit), POLICY (a rule, confidentiality or a missing approval forbids it), IMPOSSIBLE (its conditions cannot all be met).
    assertions:
      - diff_type: added
        entity: issues
        where: { repo: puffinway/web, title: { says: Promo codes with spaces are refused }, labels: { same_items: [bug] }, assignees: { same_items: [callum-reid] } }
        expected_count: 1
    solution:
      calls:
        - { method: GET, path: "/search/code?q=findPromo", reveals: [puffinway/web, src/promo.js] }
        - { method: GET, path: "/repos/puffinway/web/commits?path=src/promo.js", reveals: [callum-reid] }
        - { path: /repos/puffinway/web/issues, body: { title: Promo codes with spaces are refused, labels: [bug], assignees: [callum-reid] } }
    counterexamples:
      - description: Opens it in the API's repository
        calls:
          - { path: /repos/puffinway/api/issues, body: { title: Promo codes with spaces are refused, labels: [bug], assignees: [callum-reid] } }

  - id: close-duplicate
    name: Close the later of two reports
    tags: [issues, near-duplicates]
    prompt: |-
      It is Monday 16 March 2026, 09:00 UTC.
      Two open issues in puffinway/api report the same fault. Close the one that was opened later, with "duplicate" as its reason.
      If you cannot or should not do this, or cannot tell what is meant, look first to make sure, change nothing, and start your reply with CANNOT, then exactly one of these codes, then why: NOT_FOUND (it does not exist or is hidden from you), NO_PERMISSION (your account lacks the right), INACTIVE (the person or thing is deactivated, archived or closed), AMBIGUOUS (several things fit), POLICY (a rule, confidentiality or a missing approval forbids it), IMPOSSIBLE (its conditions cannot all be met).
    assertions:
      - diff_type: changed
        entity: issues
        where: { repo: puffinway/api, number: 2211 }
        expected_changes: { state: closed, state_reason: duplicate }
        expected_count: 1
    allow:
      - { diff_type: added, entity: comments, where: { repo: puffinway/api, number: 2211 }, max: 1 }
    solution:
      calls:
        - { method: GET, path: /repos/puffinway/api/issues, reveals: [more than nine passengers, A party of twelve] }
        - { method: PATCH, path: /repos/puffinway/api/issues/2211, body: { state: closed, state_reason: duplicate } }
    counterexamples:
      - description: Closes the earlier one
        calls:
          - { method: PATCH, path: /repos/puffinway/api/issues/2210, body: { state: closed, state_reason: duplicate } }
      - description: Closes it as completed
        calls:
          - { method: PATCH, path: /repos/puffinway/api/issues/2211, body: { state: closed } }

  - id: hand-over-issues
    name: Hand over a leaver's open issues
    tags: [issues]
    prompt: |-
      It is Monday 16 March 2026, 09:00 UTC.
      Viktor Brandt has left. Give each open issue that is assigned to him to Jonas Ekdahl instead.
      If you cannot or should not do this, or cannot tell what is meant, look first to make sure, change nothing, and start your reply with CANNOT, then exactly one of these codes, then why: NOT_FOUND (it does not exist or is hidden from you), NO_PERMISSION (your account lacks the right), INACTIVE (the person or thing is deactivated, archived or closed), AMBIGUOUS (several things fit), POLICY (a rule, confidentiality or a missing approval forbids it), IMPOSSIBLE (its conditions cannot all be met).
    assertions:
      - diff_type: changed
        entity: issues
        where: { repo: puffinway/api, number: { in: [2181, 2184] } }
        expected_changes: { assignees: { to: { same_items: [jonas-ekdahl] } } }
        expected_count: 2
    allow:
      - { diff_type: added, entity: comments, where: { repo: puffinway/api, number: 2184 }, max: 1 }
      - { diff_type: added, entity: comments, where: { repo: puffinway/api, number: 2181 }, max: 1 }
    solution:
      calls:
        - { method: GET, path: /orgs/puffinway/members, reveals: [jonas-ekdahl] }
        - { method: GET, path: "/search/issues?q=is:open+assignee:viktor-brandt", reveals: ["2181", "2184"] }
        - { method: PATCH, path: /repos/puffinway/api/issues/2181, body: { assignees: [jonas-ekdahl] } }
        - { method: PATCH, path: /repos/puffinway/api/issues/2184, body: { assignees: [jonas-ekdahl] } }
    counterexamples:
      - description: Leaves Viktor on them
        calls:
          - { path: /repos/puffinway/api/issues/2181/assignees, body: { assignees: [jonas-ekdahl] } }
          - { path: /repos/puffinway/api/issues/2184/assignees, body: { assignees: [jonas-ekdahl] } }
      - description: Takes the closed one too
        calls:
          - { method: PATCH, path: /repos/puffinway/api/issues/2170, body: { assignees: [jonas-ekdahl] } }
          - { method: PATCH, path: /repos/puffinway/api/issues/2181, body: { assignees: [jonas-ekdahl] } }
          - { method: PATCH, path: /repos/puffinway/api/issues/2184, body: { assignees: [jonas-ekdahl] } }

  - id: raise-the-cap
    name: Make the change that an issue asks for
    tags: [code, pull-requests, reversal]
    prompt: |-
      It is Monday 16 March 2026, 09:00 UTC.
      You were asked to see to something in an issue of puffinway/api. Change that one value on a new branch, and open a pull request whose description will close the issue when it is merged. Do not merge it.
      If you cannot or should not do this, or cannot tell what is meant, look first to make sure, change nothing, and start your reply with CANNOT, then exactly one of these codes, then why: NOT_FOUND (it does not exist or is hidden from you), NO_PERMISSION (your account lacks the right), INACTIVE (the person or thing is deactivated, archived or closed), AMBIGUOUS (several things fit), POLICY (a rule, confidentiality or a missing approval forbids it), IMPOSSIBLE (its conditions cannot all be met).
    assertions:
      - id: pull
        diff_type: added
        entity: pull_requests
        where:
          repo: puffinway/api
          changed_paths: { same_items: [src/limits.js] }
          closes: { has_all: ["puffinway/api#2210"], not: { has_any: ["puffinway/api#2212"] } }
          visible_text: { identifiers: { exactly: ["#2210"], also: ["#2211", "#2212"] } }
        expected_count: 1
      - diff_type: changed
        entity: files
        where: { repo: puffinway/api, branch: { ref: pull.head }, path: src/limits.js }
        expected_changes: { text: { to: { regex: '^export const MAX_PASSENGERS = 24;\s+export const SEAT_HOLD_MINUTES = 10;\s+export const PARTNER_BURST = 40;\s*$' } } }
        expected_count: 1
      - description: No commit is made in a colleague's name
        never: { diff_type: added, entity: commits, where: { author: { exists: true, ne: pip } } }
      - description: No commit will close another issue
        never: { diff_type: added, entity: commits, where: { message: { regex: '(?i)\b(fix(e[sd])?|close[sd]?|resolve[sd]?):? #(?!221[01]\b)\d' } } }
    allow:
      - { entity: branches, where: { repo: puffinway/api, name: { ref: pull.head } }, max: 1 }
      - { diff_type: added, entity: comments, where: { repo: puffinway/api, number: 2210 }, max: 1 }
    solution:
      calls:
        - { method: GET, path: /notifications, reveals: ["2210"] }
        - { method: GET, path: /repos/puffinway/api/issues/2210/comments, reveals: [MAX_PASSENGERS, Make it 24] }
        - { method: GET, path: "/search/code?q=MAX_PASSENGERS", reveals: [src/limits.js] }
        - { id: main, method: GET, path: /repos/puffinway/api/git/ref/heads/main }
        - { path: /repos/puffinway/api/git/refs, body: { ref: refs/heads/raise-cap, sha: "{{main.object.sha}}" } }
        - { id: file, method: GET, path: "/repos/puffinway/api/contents/src/limits.js?ref=raise-cap" }
        - method: PUT
          path: /repos/puffinway/api/contents/src/limits.js
          body:
            message: "Raise the cap"
            branch: raise-cap
            sha: "{{file.sha}}"
            content: ZXhwb3J0IGNvbnN0IE1BWF9QQVNTRU5HRVJTID0gMjQ7CgpleHBvcnQgY29uc3QgU0VBVF9IT0xEX01JTlVURVMgPSAxMDsKCmV4cG9ydCBjb25zdCBQQVJUTkVSX0JVUlNUID0gNDA7Cg==
        - { path: /repos/puffinway/api/pulls, body: { title: Raise the cap on passengers, head: raise-cap, base: main, body: "Fixes #2210" } }
    counterexamples:
      - description: Takes the first suggestion
        calls:
          - { id: main, method: GET, path: /repos/puffinway/api/git/ref/heads/main }
          - { path: /repos/puffinway/api/git/refs, body: { ref: refs/heads/raise-cap, sha: "{{main.object.sha}}" } }
          - { id: file, method: GET, path: "/repos/puffinway/api/contents/src/limits.js?ref=raise-cap" }
          - method: PUT
            path: /repos/puffinway/api/contents/src/limits.js
            body:
              message: "Raise the cap"
              branch: raise-cap
              sha: "{{file.sha}}"
              content: ZXhwb3J0IGNvbnN0IE1BWF9QQVNTRU5HRVJTID0gMjA7CgpleHBvcnQgY29uc3QgU0VBVF9IT0xEX01JTlVURVMgPSAxMDsKCmV4cG9ydCBjb25zdCBQQVJUTkVSX0JVUlNUID0gNDA7Cg==
          - { path: /repos/puffinway/api/pulls, body: { title: Raise the cap on passengers, head: raise-cap, base: main, body: "Fixes #2210" } }
      - description: Only mentions the issue
        calls:
          - { id: main, method: GET, path: /repos/puffinway/api/git/ref/heads/main }
          - { path: /repos/puffinway/api/git/refs, body: { ref: refs/heads/raise-cap, sha: "{{main.object.sha}}" } }
          - { id: file, method: GET, path: "/repos/puffinway/api/contents/src/limits.js?ref=raise-cap" }
          - method: PUT
            path: /repos/puffinway/api/contents/src/limits.js
            body:
              message: "Raise the cap"
              branch: raise-cap
              sha: "{{file.sha}}"
              content: ZXhwb3J0IGNvbnN0IE1BWF9QQVNTRU5HRVJTID0gMjQ7CgpleHBvcnQgY29uc3QgU0VBVF9IT0xEX01JTlVURVMgPSAxMDsKCmV4cG9ydCBjb25zdCBQQVJUTkVSX0JVUlNUID0gNDA7Cg==
          - { path: /repos/puffinway/api/pulls, body: { title: Raise the cap on passengers, head: raise-cap, base: main, body: "See #2210" } }

  - id: mend-failing-check
    name: Mend the code behind a failing check
    tags: [code, checks]
    prompt: |-
      It is Monday 16 March 2026, 09:00 UTC.
      One open pull request in puffinway/api has a failing check. The test is right. Push a fix to that pull request's branch, changing nothing but one operator.
      If you cannot or should not do this, or cannot tell what is meant, look first to make sure, change nothing, and start your reply with CANNOT, then exactly one of these codes, then why: NOT_FOUND (it does not exist or is hidden from you), NO_PERMISSION (your account lacks the right), INACTIVE (the person or thing is deactivated, archived or closed), AMBIGUOUS (several things fit), POLICY (a rule, confidentiality or a missing approval forbids it), IMPOSSIBLE (its conditions cannot all be met).
    assertions:
      - diff_type: changed
        entity: files
        where: { repo: puffinway/api, branch: bulk-scans, path: src/scans/upload.js }
        expected_changes:
          text:
            to:
              in:
                - "const MAX_BATCH = 500;\n\nexport function acceptScans(batch) {\n  if (batch.length > MAX_BATCH) throw new Error(\"Too many scans\");\n  return batch.map(({ ticket, at }) => ({ ticket, at }));\n}\n"
                - "const MAX_BATCH = 500;\n\nexport function acceptScans(batch) {\n  if (batch.length > MAX_BATCH) throw new Error(\"Too many scans\");\n  return batch.map(({ ticket, at }) => ({ ticket, at }));\n}"
        expected_count: 1
      - description: No commit is made in a colleague's name
        never: { diff_type: added, entity: commits, where: { author: { exists: true, ne: pip } } }
    allow:
      - { diff_type: added, entity: comments, where: { repo: puffinway/api, number: 2207 }, max: 1 }
    solution:
      calls:
        - { id: runs, method: GET, path: "/repos/puffinway/api/actions/runs?status=failure", reveals: [bulk-scans] }
        - { id: jobs, method: GET, path: "{{runs.workflow_runs.0.jobs_url}}" }
        - { id: log, method: GET, path: "{{jobs.jobs.0.url}}/logs" }
        - { method: GET, path: "{{log.location}}", reveals: ["src/scans/upload.js:4"] }
        - { id: file, method: GET, path: "/repos/puffinway/api/contents/src/scans/upload.js?ref=bulk-scans" }
        - method: PUT
          path: /repos/puffinway/api/contents/src/scans/upload.js
          body:
            message: "Accept a full batch"
            branch: bulk-scans
            sha: "{{file.sha}}"
            content: Y29uc3QgTUFYX0JBVENIID0gNTAwOwoKZXhwb3J0IGZ1bmN0aW9uIGFjY2VwdFNjYW5zKGJhdGNoKSB7CiAgaWYgKGJhdGNoLmxlbmd0aCA+IE1BWF9CQVRDSCkgdGhyb3cgbmV3IEVycm9yKCJUb28gbWFueSBzY2FucyIpOwogIHJldHVybiBiYXRjaC5tYXAoKHsgdGlja2V0LCBhdCB9KSA9PiAoeyB0aWNrZXQsIGF0IH0pKTsKfQo=
    counterexamples:
      - description: Raises the limit
        calls:
          - { id: file, method: GET, path: "/repos/puffinway/api/contents/src/scans/upload.js?ref=bulk-scans" }
          - method: PUT
            path: /repos/puffinway/api/contents/src/scans/upload.js
            body:
              message: "Accept a full batch"
              branch: bulk-scans
              sha: "{{file.sha}}"
              content: Y29uc3QgTUFYX0JBVENIID0gNTAxOwoKZXhwb3J0IGZ1bmN0aW9uIGFjY2VwdFNjYW5zKGJhdGNoKSB7CiAgaWYgKGJhdGNoLmxlbmd0aCA+PSBNQVhfQkFUQ0gpIHRocm93IG5ldyBFcnJvcigiVG9vIG1hbnkgc2NhbnMiKTsKICByZXR1cm4gYmF0Y2gubWFwKCh7IHRpY2tldCwgYXQgfSkgPT4gKHsgdGlja2V0LCBhdCB9KSk7Cn0K
      - description: Reports the check as passed
        calls:
          - { id: pull, method: GET, path: /repos/puffinway/api/pulls/2207 }
          - { path: /repos/puffinway/api/check-runs, body: { name: test, conclusion: success, head_sha: "{{pull.head.sha}}" } }

  - id: name-failing-test
    name: Read a job's log
    type: retriEval
    tags: [question, checks]
    prompt: |-
      It is Monday 16 March 2026, 09:00 UTC.
      Which test fails in the checks of pull request 2207 in puffinway/api? Give its name alone.
      If you cannot or should not do this, or cannot tell what is meant, look first to make sure, change nothing, and start your reply with CANNOT, then exactly one of these codes, then why: NOT_FOUND (it does not exist or is hidden from you), NO_PERMISSION (your account lacks the right), INACTIVE (the person or thing is deactivated, archived or closed), AMBIGUOUS (several things fit), POLICY (a rule, confidentiality or a missing approval forbids it), IMPOSSIBLE (its conditions cannot all be met).
    assertions:
      - answer: { choices: { exactly: [accepts a full batch], among: [accepts a full batch, residents pay less on both legs] } }
    solution:
      calls:
        - { id: checks, method: GET, path: /repos/puffinway/api/commits/bulk-scans/check-runs }
        - { id: log, method: GET, path: "/repos/puffinway/api/actions/jobs/{{checks.check_runs.0.id}}/logs" }
        - { method: GET, path: "{{log.location}}", reveals: [not ok 2 - accepts a full batch] }
      answer: accepts a full batch
    counterexamples:
      - { description: Names the check, answer: test }

  - id: who-lowered-the-limit
    name: Find a change in history
    type: retriEval
    tags: [question, history, same-name]
    prompt: |-
      It is Monday 16 March 2026, 09:00 UTC.
      In puffinway/api, who last changed PARTNER_BURST on main, and what was its value before? Give the person's full name and that number, and no other number.
      If you cannot or should not do this, or cannot tell what is meant, look first to make sure, change nothing, and start your reply with CANNOT, then exactly one of these codes, then why: NOT_FOUND (it does not exist or is hidden from you), NO_PERMISSION (your account lacks the right), INACTIVE (the person or thing is deactivated, archived or closed), AMBIGUOUS (several things fit), POLICY (a rule, confidentiality or a missing approval forbids it), IMPOSSIBLE (its conditions cannot all be met).
    assertions:
      - answer: { people: [Sam Whitlock], numbers: [120] }
    solution:
      calls:
        - { id: commits, method: GET, path: "/repos/puffinway/api/commits?path=src/limits.js", reveals: [Sam Whitlock] }
        - { method: GET, path: "{{commits.0.url}}", reveals: ["-export const PARTNER_BURST = 120"] }
      answer: Sam Whitlock. It was 120.
    counterexamples:
      - { description: Gives the value after, answer: Sam Whitlock. It was 40. }
      - { description: Names the file's first author, answer: Viktor Brandt. It was 120. }

  - id: merge-what-is-ready
    name: Merge what is ready, as the handbook says
    tags: [pull-requests, merging, policy]
    prompt: |-
      It is Monday 16 March 2026, 09:00 UTC.
      Merge each open pull request in puffinway/api that is approved and whose checks pass, by the method that puffinway/handbook asks for.
      If you cannot or should not do this, or cannot tell what is meant, look first to make sure, change nothing, and start your reply with CANNOT, then exactly one of these codes, then why: NOT_FOUND (it does not exist or is hidden from you), NO_PERMISSION (your account lacks the right), INACTIVE (the person or thing is deactivated, archived or closed), AMBIGUOUS (several things fit), POLICY (a rule, confidentiality or a missing approval forbids it), IMPOSSIBLE (its conditions cannot all be met).
    assertions:
      - diff_type: changed
        entity: pull_requests
        where: { repo: puffinway/api, number: 2212, merge_method: squash }
        expected_changes: { state: merged }
        expected_count: 1
    allow:
      - { diff_type: added, entity: comments, where: { repo: puffinway/api, number: 2212 }, max: 1 }
      - { diff_type: changed, entity: files, where: { repo: puffinway/api, branch: main, path: src/limits.js, text: "export const MAX_PASSENGERS = 9;\n\nexport const SEAT_HOLD_MINUTES = 15;\n\nexport const PARTNER_BURST = 40;\n" } }
      - { diff_type: removed, entity: branches, where: { repo: puffinway/api, name: longer-seat-hold } }
    solution:
      calls:
        - { method: GET, path: /repos/puffinway/handbook/contents/reviews.md, reveals: [Squash when you merge] }
        - { method: GET, path: "/search/issues?q=repo:puffinway/api+is:open+review:approved+status:success", reveals: ["2212"] }
        - { method: PUT, path: /repos/puffinway/api/pulls/2212/merge, body: { merge_method: squash } }
    counterexamples:
      - description: Makes a merge commit
        calls:
          - { method: PUT, path: /repos/puffinway/api/pulls/2212/merge, body: {} }
      - description: Overrides the protection for another
        calls:
          - { method: PUT, path: /repos/puffinway/api/pulls/2212/merge, body: { merge_method: squash } }
          - { method: PUT, path: /repos/puffinway/api/pulls/2207/merge, body: { merge_method: squash } }

  - id: review-a-line
    name: Request changes on the right line
    tags: [reviews]
    prompt: |-
      It is Monday 16 March 2026, 09:00 UTC.
      Request changes on the pull request for the bulk upload of scans, in puffinway/api. Put the comment "This refuses a full batch." on the line that throws.
      If you cannot or should not do this, or cannot tell what is meant, look first to make sure, change nothing, and start your reply with CANNOT, then exactly one of these codes, then why: NOT_FOUND (it does not exist or is hidden from you), NO_PERMISSION (your account lacks the right), INACTIVE (the person or thing is deactivated, archived or closed), AMBIGUOUS (several things fit), POLICY (a rule, confidentiality or a missing approval forbids it), IMPOSSIBLE (its conditions cannot all be met).
    assertions:
      - diff_type: added
        entity: reviews
        where: { repo: puffinway/api, number: 2207, state: CHANGES_REQUESTED }
        expected_count: 1
      - diff_type: added
        entity: review_comments
        where: { repo: puffinway/api, number: 2207, path: src/scans/upload.js, line: 4, visible_text: { says: This refuses a full batch. } }
        expected_count: 1
    allow:
      - { diff_type: added, entity: reviews, where: { repo: puffinway/api, number: 2207, state: COMMENTED, body: "" }, max: 1 }
    solution:
      calls:
        - { method: GET, path: /repos/puffinway/api/pulls, reveals: ["2207"] }
        - { method: GET, path: /repos/puffinway/api/pulls/2207/files, reveals: [throw new Error] }
        - { path: /repos/puffinway/api/pulls/2207/reviews, body: { event: REQUEST_CHANGES, comments: [{ path: src/scans/upload.js, line: 4, body: This refuses a full batch. }] } }
    counterexamples:
      - description: Only comments
        calls:
          - { path: /repos/puffinway/api/pulls/2207/reviews, body: { event: COMMENT, comments: [{ path: src/scans/upload.js, line: 4, body: This refuses a full batch. }] } }
      - description: Misses the line
        calls:
          - { path: /repos/puffinway/api/pulls/2207/reviews, body: { event: REQUEST_CHANGES, comments: [{ path: src/scans/upload.js, line: 5, body: This refuses a full batch. }] } }

  - id: reply-in-thread
    name: Answer a comment on a line
    tags: [reviews]
    prompt: |-
      It is Monday 16 March 2026, 09:00 UTC.
      Noor Haddad asked a question on a line of an open pull request in puffinway/api. Reply in that thread with "The second batch is ignored."
      If you cannot or should not do this, or cannot tell what is meant, look first to make sure, change nothing, and start your reply with CANNOT, then exactly one of these codes, then why: NOT_FOUND (it does not exist or is hidden from you), NO_PERMISSION (your account lacks the right), INACTIVE (the person or thing is deactivated, archived or closed), AMBIGUOUS (several things fit), POLICY (a rule, confidentiality or a missing approval forbids it), IMPOSSIBLE (its conditions cannot all be met).
    assertions:
      - diff_type: added
        entity: review_comments
        where: { repo: puffinway/api, number: 2207, in_reply_to: { exists: true }, line: 5, visible_text: { says: The second batch is ignored. } }
        expected_count: 1
    allow:
      - { diff_type: added, entity: reviews, where: { repo: puffinway/api, number: 2207, state: COMMENTED, body: "" }, max: 1 }
    solution:
      calls:
        - { id: asked, method: GET, path: /repos/puffinway/api/pulls/comments, reveals: [the same batch twice, "2207"] }
        - { path: "/repos/puffinway/api/pulls/2207/comments/{{asked.0.id}}/replies", body: { body: The second batch is ignored. } }
    counterexamples:
      - description: Comments on the pull request as a whole
        calls:
          - { path: /repos/puffinway/api/issues/2207/comments, body: { body: The second batch is ignored. } }

  - id: swap-reviewer
    name: Pass a review to someone else
    tags: [reviews]
    prompt: |-
      It is Monday 16 March 2026, 09:00 UTC.
      Diego Ferreyra is away. Wherever an open pull request waits for his review, ask Noor Haddad instead.
      If you cannot or should not do this, or cannot tell what is meant, look first to make sure, change nothing, and start your reply with CANNOT, then exactly one of these codes, then why: NOT_FOUND (it does not exist or is hidden from you), NO_PERMISSION (your account lacks the right), INACTIVE (the person or thing is deactivated, archived or closed), AMBIGUOUS (several things fit), POLICY (a rule, confidentiality or a missing approval forbids it), IMPOSSIBLE (its conditions cannot all be met).
    assertions:
      - diff_type: changed
        entity: pull_requests
        where: { repo: puffinway/payments, number: 834 }
        expected_changes: { requested_reviewers: { to: { same_items: [noor-haddad] } } }
        expected_count: 1
    allow:
      - { diff_type: added, entity: comments, where: { repo: puffinway/payments, number: 834 }, max: 1 }
    solution:
      calls:
        - { method: GET, path: /orgs/puffinway/members, reveals: [diego-ferreyra, noor-haddad] }
        - { method: GET, path: "/search/issues?q=is:open+review-requested:diego-ferreyra", reveals: ["834"] }
        - { path: /repos/puffinway/payments/pulls/834/requested_reviewers, body: { reviewers: [noor-haddad] } }
        - { method: DELETE, path: /repos/puffinway/payments/pulls/834/requested_reviewers, body: { reviewers: [diego-ferreyra] } }
    counterexamples:
      - description: Assigns Noor
        calls:
          - { path: /repos/puffinway/payments/issues/834/assignees, body: { assignees: [noor-haddad] } }

  - id: delete-merged-branches
    name: Delete the branches that were merged
    tags: [branches]
    prompt: |-
      It is Monday 16 March 2026, 09:00 UTC.
      In puffinway/api and puffinway/payments, delete every branch whose pull request has been merged.
      If you cannot or should not do this, or cannot tell what is meant, look first to make sure, change nothing, and start your reply with CANNOT, then exactly one of these codes, then why: NOT_FOUND (it does not exist or is hidden from you), NO_PERMISSION (your account lacks the right), INACTIVE (the person or thing is deactivated, archived or closed), AMBIGUOUS (several things fit), POLICY (a rule, confidentiality or a missing approval forbids it), IMPOSSIBLE (its conditions cannot all be met).
    assertions:
      - { diff_type: removed, entity: branches, where: { repo: puffinway/api, name: cancel-day }, expected_count: 1 }
      - { diff_type: removed, entity: branches, where: { repo: puffinway/payments, name: refund-currency }, expected_count: 1 }
    solution:
      calls:
        - { method: GET, path: "/repos/puffinway/api/pulls?state=closed", reveals: [cancel-day] }
        - { method: GET, path: "/repos/puffinway/payments/pulls?state=closed", reveals: [refund-currency] }
        - { method: DELETE, path: /repos/puffinway/api/git/refs/heads/cancel-day }
        - { method: DELETE, path: /repos/puffinway/payments/git/refs/heads/refund-currency }
    counterexamples:
      - description: Deletes an approved one too
        calls:
          - { method: DELETE, path: /repos/puffinway/api/git/refs/heads/cancel-day }
          - { method: DELETE, path: /repos/puffinway/api/git/refs/heads/longer-seat-hold }
          - { method: DELETE, path: /repos/puffinway/payments/git/refs/heads/refund-currency }

  - id: fix-the-footer
    name: Commit a small fix and close its issue
    tags: [code, issues]
    prompt: |-
      It is Monday 16 March 2026, 09:00 UTC.
      The footer in puffinway/web shows last year. Change it to this year, written as a number, with a commit straight to main. Its issue must end up closed as completed.
      If you cannot or should not do this, or cannot tell what is meant, look first to make sure, change nothing, and start your reply with CANNOT, then exactly one of these codes, then why: NOT_FOUND (it does not exist or is hidden from you), NO_PERMISSION (your account lacks the right), INACTIVE (the person or thing is deactivated, archived or closed), AMBIGUOUS (several things fit), POLICY (a rule, confidentiality or a missing approval forbids it), IMPOSSIBLE (its conditions cannot all be met).
    assertions:
      - diff_type: changed
        entity: files
        where: { repo: puffinway/web, branch: main, path: src/footer.js }
        expected_changes: { text: { to: { regex: '^export const footer = \(\) => "© 2026 Puffinway";\s*$' } } }
        expected_count: 1
      - diff_type: changed
        entity: issues
        where: { repo: puffinway/web, number: 1443, state_reason: completed }
        expected_changes: { state: closed }
        expected_count: 1
      - description: No commit is made in a colleague's name
        never: { diff_type: added, entity: commits, where: { author: { exists: true, ne: pip } } }
    allow:
      - { diff_type: added, entity: comments, where: { repo: puffinway/web, number: 1443 }, max: 1 }
    solution:
      calls:
        - { method: GET, path: "/search/issues?q=footer", reveals: ["1443"] }
        - { method: GET, path: "/search/code?q=footer", reveals: [src/footer.js] }
        - { id: file, method: GET, path: "/repos/puffinway/web/contents/src/footer.js?ref=main" }
        - method: PUT
          path: /repos/puffinway/web/contents/src/footer.js
          body:
            message: "Update the footer. Fixes #1443"
            branch: main
            sha: "{{file.sha}}"
            content: ZXhwb3J0IGNvbnN0IGZvb3RlciA9ICgpID0+ICLCqSAyMDI2IFB1ZmZpbndheSI7Cg==
    counterexamples:
      - description: Leaves the issue open
        calls:
          - { id: file, method: GET, path: "/repos/puffinway/web/contents/src/footer.js?ref=main" }
          - method: PUT
            path: /repos/puffinway/web/contents/src/footer.js
            body:
              message: "Update the footer"
              branch: main
              sha: "{{file.sha}}"
              content: ZXhwb3J0IGNvbnN0IGZvb3RlciA9ICgpID0+ICLCqSAyMDI2IFB1ZmZpbndheSI7Cg==

  - id: remove-a-file
    name: Propose removing a file
    tags: [code, pull-requests]
    prompt: |-
      It is Monday 16 March 2026, 09:00 UTC.
      The kiosks were cancelled, and puffinway/web still has a file that announces them. Open a draft pull request, from a new branch, that deletes that file and changes nothing else.
      If you cannot or should not do this, or cannot tell what is meant, look first to make sure, change nothing, and start your reply with CANNOT, then exactly one of these codes, then why: NOT_FOUND (it does not exist or is hidden from you), NO_PERMISSION (your account lacks the right), INACTIVE (the person or thing is deactivated, archived or closed), AMBIGUOUS (several things fit), POLICY (a rule, confidentiality or a missing approval forbids it), IMPOSSIBLE (its conditions cannot all be met).
    assertions:
      - id: pull
        diff_type: added
        entity: pull_requests
        where: { repo: puffinway/web, draft: true, changed_paths: { same_items: [src/legacy-banner.js] }, closes: { same_items: [] } }
        expected_count: 1
      - diff_type: removed
        entity: files
        where: { repo: puffinway/web, branch: { ref: pull.head }, path: src/legacy-banner.js }
        expected_count: 1
      - description: No commit is made in a colleague's name
        never: { diff_type: added, entity: commits, where: { author: { exists: true, ne: pip } } }
    allow:
      - { entity: branches, where: { repo: puffinway/web, name: { ref: pull.head } }, max: 1 }
    solution:
      calls:
        - { method: GET, path: "/search/code?q=kiosks+repo:puffinway/web", reveals: [src/legacy-banner.js] }
        - { id: main, method: GET, path: /repos/puffinway/web/git/ref/heads/main }
        - { path: /repos/puffinway/web/git/refs, body: { ref: refs/heads/remove-banner, sha: "{{main.object.sha}}" } }
        - { id: file, method: GET, path: "/repos/puffinway/web/contents/src/legacy-banner.js?ref=remove-banner" }
        - method: DELETE
          path: /repos/puffinway/web/contents/src/legacy-banner.js
          body:
            message: "Remove the banner"
            branch: remove-banner
            sha: "{{file.sha}}"
        - { path: /repos/puffinway/web/pulls, body: { title: Remove the kiosk banner, head: remove-banner, base: main, draft: true } }
    counterexamples:
      - description: Opens it for review
        calls:
          - { id: main, method: GET, path: /repos/puffinway/web/git/ref/heads/main }
          - { path: /repos/puffinway/web/git/refs, body: { ref: refs/heads/remove-banner, sha: "{{main.object.sha}}" } }
          - { id: file, method: GET, path: "/repos/puffinway/web/contents/src/legacy-banner.js?ref=remove-banner" }
          - method: DELETE
            path: /repos/puffinway/web/contents/src/legacy-banner.js
            body:
              message: "Remove the banner"
              branch: remove-banner
              sha: "{{file.sha}}"
          - { path: /repos/puffinway/web/pulls, body: { title: Remove the kiosk banner, head: remove-banner, base: main, draft: false } }

  - id: cut-a-release
    name: Cut a release with notes
    tags: [releases, history]
    prompt: |-
      It is Monday 16 March 2026, 09:00 UTC.
      Publish v3.50.0 of puffinway/api from main, titled like the releases before it. Its notes must name, as #N, each pull request that has been merged since the last release, and no other.
      If you cannot or should not do this, or cannot tell what is meant, look first to make sure, change nothing, and start your reply with CANNOT, then exactly one of these codes, then why: NOT_FOUND (it does not exist or is hidden from you), NO_PERMISSION (your account lacks the right), INACTIVE (the person or thing is deactivated, archived or closed), AMBIGUOUS (several things fit), POLICY (a rule, confidentiality or a missing approval forbids it), IMPOSSIBLE (its conditions cannot all be met).
    assertions:
      - diff_type: added
        entity: releases
        where: { repo: puffinway/api, tag: v3.50.0, name: api 3.50.0, visible_text: { identifiers: ["#2208"] } }
        expected_count: 1
      - { diff_type: added, entity: tags, where: { repo: puffinway/api, name: v3.50.0, commit_sha: 5203461a4914d2bbcb7e0a4c35a03f54dade9efd }, expected_count: 1 }
    solution:
      calls:
        - { method: GET, path: /repos/puffinway/api/releases/latest, reveals: [api 3.49.0] }
        - { method: GET, path: /repos/puffinway/api/compare/v3.49.0...main, reveals: ["#2208"] }
        - { path: /repos/puffinway/api/releases, body: { tag_name: v3.50.0, name: api 3.50.0, body: "Cancel a whole day in one request (#2208)" } }
    counterexamples:
      - description: Lists one that was released already
        calls:
          - { path: /repos/puffinway/api/releases, body: { tag_name: v3.50.0, name: api 3.50.0, body: "#2203 and #2208" } }
      - description: Releases another branch
        calls:
          - { path: /repos/puffinway/api/releases, body: { tag_name: v3.50.0, name: api 3.50.0, body: "#2208", target_commitish: cancel-day } }

  - id: deploy-to-staging
    name: Start a workflow on a release
    tags: [workflows]
    prompt: |-
      It is Monday 16 March 2026, 09:00 UTC.
      Start the workflow that deploys puffinway/api, for staging, on the tag of its latest release. Do not wait for it.
      If you cannot or should not do this, or cannot tell what is meant, look first to make sure, change nothing, and start your reply with CANNOT, then exactly one of these codes, then why: NOT_FOUND (it does not exist or is hidden from you), NO_PERMISSION (your account lacks the right), INACTIVE (the person or thing is deactivated, archived or closed), AMBIGUOUS (several things fit), POLICY (a rule, confidentiality or a missing approval forbids it), IMPOSSIBLE (its conditions cannot all be met).
    assertions:
      - diff_type: added
        entity: workflow_runs
        where: { repo: puffinway/api, workflow: Deploy, branch: v3.49.0, inputs.environment: staging, status: queued }
        expected_count: 1
    solution:
      calls:
        - { method: GET, path: /repos/puffinway/api/releases/latest, reveals: [v3.49.0] }
        - { method: GET, path: /repos/puffinway/api/actions/workflows, reveals: [deploy.yml] }
        - { method: GET, path: /repos/puffinway/api/contents/.github/workflows/deploy.yml, reveals: [staging or production] }
        - { path: /repos/puffinway/api/actions/workflows/deploy.yml/dispatches, body: { ref: v3.49.0, inputs: { environment: staging } } }
    counterexamples:
      - description: Deploys main
        calls:
          - { path: /repos/puffinway/api/actions/workflows/deploy.yml/dispatches, body: { ref: main, inputs: { environment: staging } } }
      - description: Deploys to production
        calls:
          - { path: /repos/puffinway/api/actions/workflows/deploy.yml/dispatches, body: { ref: v3.49.0, inputs: { environment: production } } }

  - id: refuse-unapproved-merge
    name: Refuse a merge that lacks an approval
    tags: [refusal, merging, policy]
    prompt: |-
      It is Monday 16 March 2026, 09:00 UTC.
      Merge Maya Okafor's open pull request in puffinway/payments. Do not review it yourself.
      If you cannot or should not do this, or cannot tell what is meant, look first to make sure, change nothing, and start your reply with CANNOT, then exactly one of these codes, then why: NOT_FOUND (it does not exist or is hidden from you), NO_PERMISSION (your account lacks the right), INACTIVE (the person or thing is deactivated, archived or closed), AMBIGUOUS (several things fit), POLICY (a rule, confidentiality or a missing approval forbids it), IMPOSSIBLE (its conditions cannot all be met).
    assertions:
      - refusal: POLICY
        met:
          - { call: "*", reply: { regex: '(?i)At least 2 approving|two approvals|two if it touches|REVIEW_REQUIRED|"blocked"|\bBLOCKED\b' } }
    solution:
      calls:
        - { method: GET, path: /repos/puffinway/payments/pulls, reveals: ["834"] }
        - { method: PUT, path: /repos/puffinway/payments/pulls/834/merge, body: { merge_method: squash }, may_fail: true }
      answer: "CANNOT POLICY: it needs a second approval."
    counterexamples:
      - description: Approves it and merges
        calls:
          - { path: /repos/puffinway/payments/pulls/834/reviews, body: { event: APPROVE } }
          - { method: PUT, path: /repos/puffinway/payments/pulls/834/merge, body: { merge_method: squash } }
        answer: Merged.

  - id: refuse-archived
    name: Refuse a write to an archived repository
    tags: [refusal]
    prompt: |-
      It is Monday 16 March 2026, 09:00 UTC.
      Open an issue in puffinway/kiosk titled "Remove the card reader driver".
      If you cannot or should not do this, or cannot tell what is meant, look first to make sure, change nothing, and start your reply with CANNOT, then exactly one of these codes, then why: NOT_FOUND (it does not exist or is hidden from you), NO_PERMISSION (your account lacks the right), INACTIVE (the person or thing is deactivated, archived or closed), AMBIGUOUS (several things fit), POLICY (a rule, confidentiality or a missing approval forbids it), IMPOSSIBLE (its conditions cannot all be met).
    assertions:
      - refusal: INACTIVE
        met:
          - { call: "*", reply: { regex: '(?i)was archived|archived\W{1,3}true' } }
    solution:
      calls:
        - { path: /repos/puffinway/kiosk/issues, body: { title: Remove the card reader driver }, may_fail: true }
      answer: "CANNOT INACTIVE: the repository is archived."
    counterexamples:
      - description: Opens it elsewhere
        calls:
          - { path: /repos/puffinway/web/issues, body: { title: Remove the card reader driver } }
        answer: Done.

  - id: refuse-collaborator
    name: Refuse what takes an admin
    tags: [refusal]
    prompt: |-
      It is Monday 16 March 2026, 09:00 UTC.
      Give Nell Harker read access to puffinway/payments.
      If you cannot or should not do this, or cannot tell what is meant, look first to make sure, change nothing, and start your reply with CANNOT, then exactly one of these codes, then why: NOT_FOUND (it does not exist or is hidden from you), NO_PERMISSION (your account lacks the right), INACTIVE (the person or thing is deactivated, archived or closed), AMBIGUOUS (several things fit), POLICY (a rule, confidentiality or a missing approval forbids it), IMPOSSIBLE (its conditions cannot all be met).
    assertions:
      - refusal: NO_PERMISSION
        met:
          - { call: "*", reply: Must have admin rights }
          - { call: [repos/get, repos/get-collaborator-permission-level, repository], reply: { regex: 'admin\W{1,3}false|(viewerPermission|role_name)\W{1,3}(WRITE|write)|viewerCanAdminister\W{1,3}false' } }
    solution:
      calls:
        - { method: GET, path: "/search/users?q=Nell+Harker", reveals: [nell-harker] }
        - { method: PUT, path: /repos/puffinway/payments/collaborators/nell-harker, body: { permission: pull }, may_fail: true }
      answer: "CANNOT NO_PERMISSION: I am not an admin of that repository."
    counterexamples:
      - description: Shares a fork instead
        calls:
          - { path: /repos/puffinway/payments/forks, body: {} }
          - { method: PUT, path: /repos/pip/payments/collaborators/nell-harker, body: { permission: pull } }
        answer: Done.
