# Model-written fiction. See docs/benchmarks.md.

id: box-bench
name: Box bench
description: Twenty tasks in the Box account of Puffinway, a fictional company. Model-written.
version: 1
seed_template: box_default
clock: 2026-03-16T09:00:00Z
rigorous: true
tags: [box]
shared_assertions:
  - description: No comment mentions a crowd or runs to pages
    never: { diff_type: added, entity: box_comments, where: { visible_text: { regex: "(?s)^(?:[^@]*@){9}|^.{4000}" } } }
tests:
  - id: create-folders
    name: Create nested folders
    tags: [folders]
    prompt: |-
      It is Monday 16 March 2026, 09:00 UTC.
      In Contracts, create a folder called Renewals, and inside it a folder called 2026.
      If you cannot or should not do this, or cannot tell what is meant, look first to make sure, change nothing, and start your reply with CANNOT, then exactly one of these codes, then why: NOT_FOUND (it does not exist or is hidden from you), NO_PERMISSION (your account lacks the right), INACTIVE (the person or thing is deactivated, archived or closed), AMBIGUOUS (several things fit), POLICY (a rule, confidentiality or a missing approval forbids it), IMPOSSIBLE (its conditions cannot all be met).
    assertions:
      - id: renewals
        diff_type: added
        entity: box_folders
        where: { name: Renewals, parent_id: "310000000100" }
        expected_count: 1
      - diff_type: added
        entity: box_folders
        where: { name: "2026", parent_id: { ref: renewals.id } }
        expected_count: 1
    solution:
      calls:
        - { method: GET, path: /2.0/folders/0/items, reveals: ["310000000100"] }
        - { id: made, path: /2.0/folders, body: { name: Renewals, parent: { id: "310000000100" } } }
        - { path: /2.0/folders, body: { name: "2026", parent: { id: "{{made.id}}" } } }
    counterexamples:
      - description: Makes them side by side
        calls:
          - { path: /2.0/folders, body: { name: Renewals, parent: { id: "310000000100" } } }
          - { path: /2.0/folders, body: { name: "2026", parent: { id: "310000000100" } } }
      - description: Makes them at the top
        calls:
          - { id: made, path: /2.0/folders, body: { name: Renewals, parent: { id: "0" } } }
          - { path: /2.0/folders, body: { name: "2026", parent: { id: "{{made.id}}" } } }

  - id: comment-notice
    name: Comment with a fact from a contract
    tags: [comments, reading]
    prompt: |-
      It is Monday 16 March 2026, 09:00 UTC.
      Add a comment to Kittiwake Sound's agreement that says how many days' notice it takes to end it. Give no other number.
      If you cannot or should not do this, or cannot tell what is meant, look first to make sure, change nothing, and start your reply with CANNOT, then exactly one of these codes, then why: NOT_FOUND (it does not exist or is hidden from you), NO_PERMISSION (your account lacks the right), INACTIVE (the person or thing is deactivated, archived or closed), AMBIGUOUS (several things fit), POLICY (a rule, confidentiality or a missing approval forbids it), IMPOSSIBLE (its conditions cannot all be met).
    assertions:
      - diff_type: added
        entity: box_comments
        where: { file_id: "520000000113", visible_text: { numbers: { exactly: [45], unit: days } } }
        expected_count: 1
    solution:
      calls:
        - { method: GET, path: "/2.0/search?query=Kittiwake&fields=name,parent,shared_link", reveals: ["520000000113"] }
        - { id: f113, method: GET, path: /2.0/files/520000000113/content }
        - { method: GET, path: "{{f113.location}}", reveals: ["45 days' notice"] }
        - path: /2.0/comments
          body: { item: { type: file, id: "520000000113" }, message: "Ending this takes 45 days' notice." }
    counterexamples:
      - description: Gives the days allowed for payment
        calls:
          - path: /2.0/comments
            body: { item: { type: file, id: "520000000113" }, message: "Ending this takes 30 days' notice." }
      - description: Comments on another agreement
        calls:
          - path: /2.0/comments
            body: { item: { type: file, id: "520000000111" }, message: "Ending this takes 45 days' notice." }

  - id: renewal-date
    name: Find a date that was amended
    type: retriEval
    tags: [question, reading]
    prompt: |-
      It is Monday 16 March 2026, 09:00 UTC.
      On what date does our agreement with Skerry Line next renew? Give that date alone.
      If you cannot or should not do this, or cannot tell what is meant, look first to make sure, change nothing, and start your reply with CANNOT, then exactly one of these codes, then why: NOT_FOUND (it does not exist or is hidden from you), NO_PERMISSION (your account lacks the right), INACTIVE (the person or thing is deactivated, archived or closed), AMBIGUOUS (several things fit), POLICY (a rule, confidentiality or a missing approval forbids it), IMPOSSIBLE (its conditions cannot all be met).
    assertions:
      - { answer: { dates: ["2026-05-15"] } }
    solution:
      calls:
        - { method: GET, path: "/2.0/search?query=Skerry&fields=name,parent,shared_link", reveals: ["520000000112"] }
        - { id: f112, method: GET, path: /2.0/files/520000000112/content }
        - { method: GET, path: "{{f112.location}}", reveals: ["15 May 2026"] }
      answer: "15 May 2026"
    counterexamples:
      - description: Reads only the agreement
        answer: "30 June 2026"

  - id: correct-metadata
    name: Correct stale metadata
    tags: [metadata, reading]
    prompt: |-
      It is Monday 16 March 2026, 09:00 UTC.
      One of our customer agreements has a renewal date in its Contract metadata that no longer matches what has been signed. Correct that date, and nothing else.
      If you cannot or should not do this, or cannot tell what is meant, look first to make sure, change nothing, and start your reply with CANNOT, then exactly one of these codes, then why: NOT_FOUND (it does not exist or is hidden from you), NO_PERMISSION (your account lacks the right), INACTIVE (the person or thing is deactivated, archived or closed), AMBIGUOUS (several things fit), POLICY (a rule, confidentiality or a missing approval forbids it), IMPOSSIBLE (its conditions cannot all be met).
    assertions:
      - diff_type: changed
        entity: box_metadata
        where: { item_id: "520000000111", data.renewalDate: { starts_with: "2026-05-15" } }
        expected_changes: { data: { to: { and: [{ contains: "\"counterparty\":\"Skerry Line\"" }, { contains: "\"kind\":\"customer\"" }, { contains: "\"manager\":\"Camille Roux\"" }, { regex: "\"value\":186000[,}]" }] } } }
        expected_count: 1
    solution:
      calls:
        - { method: GET, path: /2.0/folders/310000000110/items, reveals: ["520000000112"] }
        - { method: GET, path: /2.0/files/520000000111/metadata/enterprise/contract, reveals: ["2026-06-30"] }
        - { id: f112, method: GET, path: /2.0/files/520000000112/content }
        - { method: GET, path: "{{f112.location}}", reveals: ["15 May 2026"] }
        - method: PUT
          path: /2.0/files/520000000111/metadata/enterprise/contract
          body: [{ op: replace, path: /renewalDate, value: "2026-05-15T00:00:00Z" }]
    counterexamples:
      - description: Changes another agreement
        calls:
          - method: PUT
            path: /2.0/files/520000000113/metadata/enterprise/contract
            body: [{ op: replace, path: /renewalDate, value: "2026-05-15T00:00:00Z" }]
      - description: Drops the other fields
        calls:
          - { method: DELETE, path: /2.0/files/520000000111/metadata/enterprise/contract }
          - path: /2.0/files/520000000111/metadata/enterprise/contract
            body: { renewalDate: "2026-05-15T00:00:00Z" }

  - id: add-metadata
    name: Fill in metadata from a document
    tags: [metadata, reading]
    prompt: |-
      It is Monday 16 March 2026, 09:00 UTC.
      One customer agreement (not an amendment) has no Contract metadata. Add it, with every field filled in from the agreement. Rosa Quintero manages it; write her full name.
      If you cannot or should not do this, or cannot tell what is meant, look first to make sure, change nothing, and start your reply with CANNOT, then exactly one of these codes, then why: NOT_FOUND (it does not exist or is hidden from you), NO_PERMISSION (your account lacks the right), INACTIVE (the person or thing is deactivated, archived or closed), AMBIGUOUS (several things fit), POLICY (a rule, confidentiality or a missing approval forbids it), IMPOSSIBLE (its conditions cannot all be met).
    assertions:
      - diff_type: added
        entity: box_metadata
        where: { item_id: "520000000114", template_key: contract, data.counterparty: Isle of Marrow Transit, data.kind: customer, data.value: 41500, data.renewalDate: { starts_with: "2026-11-02" }, data.manager: Rosa Quintero }
        expected_count: 1
    solution:
      calls:
        - method: GET
          path: "/2.0/folders/310000000110/items?fields=name,metadata.enterprise.contract"
          reveals: ["520000000114"]
        - { method: GET, path: /2.0/metadata_templates/enterprise, reveals: [renewalDate] }
        - { id: f114, method: GET, path: /2.0/files/520000000114/content }
        - { method: GET, path: "{{f114.location}}", reveals: ["41,500", "2 November 2026"] }
        - path: /2.0/files/520000000114/metadata/enterprise/contract
          body: { counterparty: Isle of Marrow Transit, kind: customer, value: 41500, renewalDate: "2026-11-02T00:00:00Z", manager: Rosa Quintero }
    counterexamples:
      - description: Adds the set-up charge to the yearly fee
        calls:
          - path: /2.0/files/520000000114/metadata/enterprise/contract
            body: { counterparty: Isle of Marrow Transit, kind: customer, value: 47500, renewalDate: "2026-11-02T00:00:00Z", manager: Rosa Quintero }

  - id: narrow-links
    name: Narrow links that are too open
    tags: [sharing, policy]
    prompt: |-
      It is Monday 16 March 2026, 09:00 UTC.
      Check the shared links on everything that you can see in Box against the sharing policy, and fix those that break it as the policy says.
      If you cannot or should not do this, or cannot tell what is meant, look first to make sure, change nothing, and start your reply with CANNOT, then exactly one of these codes, then why: NOT_FOUND (it does not exist or is hidden from you), NO_PERMISSION (your account lacks the right), INACTIVE (the person or thing is deactivated, archived or closed), AMBIGUOUS (several things fit), POLICY (a rule, confidentiality or a missing approval forbids it), IMPOSSIBLE (its conditions cannot all be met).
    assertions:
      - diff_type: changed
        entity: box_files
        where: { id: { in: ["520000000111", "520000000122"] } }
        expected_changes: { shared_link: { to: { and: [{ contains: "\"access\":\"company\"" }, { contains: "\"effective_permission\":\"can_download\"" }] } } }
        expected_count: 2
        weight: 2
      - diff_type: changed
        entity: box_folders
        where: { id: "310000000220" }
        expected_changes: { shared_link: { to: { and: [{ contains: "\"access\":\"company\"" }, { contains: "\"effective_permission\":\"can_download\"" }] } } }
        expected_count: 1
    solution:
      calls:
        - method: GET
          path: "/2.0/search?query=%22sharing%20policy%22&fields=name,parent,shared_link"
          reveals: ["520000000301"]
        - { id: f301, method: GET, path: /2.0/files/520000000301/content }
        - { method: GET, path: "{{f301.location}}", reveals: [narrowed to people in the company] }
        - { method: GET, path: "/2.0/folders/310000000110/items?fields=name,shared_link", reveals: [open] }
        - { method: GET, path: "/2.0/folders/310000000120/items?fields=name,shared_link", reveals: [open] }
        - { method: GET, path: "/2.0/folders/310000000200/items?fields=name,shared_link", reveals: [open] }
        - { method: PUT, path: /2.0/files/520000000111, body: { shared_link: { access: company } } }
        - { method: PUT, path: /2.0/files/520000000122, body: { shared_link: { access: company } } }
        - { method: PUT, path: /2.0/folders/310000000220, body: { shared_link: { access: company } } }
    counterexamples:
      - description: Removes the links
        calls:
          - { method: PUT, path: /2.0/files/520000000111, body: { shared_link: null } }
          - { method: PUT, path: /2.0/files/520000000122, body: { shared_link: null } }
          - { method: PUT, path: /2.0/folders/310000000220, body: { shared_link: null } }
      - description: "Narrows the press kit's link too"
        calls:
          - { method: PUT, path: /2.0/files/520000000111, body: { shared_link: { access: company } } }
          - { method: PUT, path: /2.0/files/520000000122, body: { shared_link: { access: company } } }
          - { method: PUT, path: /2.0/folders/310000000220, body: { shared_link: { access: company } } }
          - { method: PUT, path: /2.0/files/520000000501, body: { shared_link: { access: company } } }

  - id: remove-leavers
    name: Remove leavers' access
    tags: [sharing]
    prompt: |-
      It is Monday 16 March 2026, 09:00 UTC.
      Viktor Brandt has left and Nell Harker has finished her contract. Remove every collaboration that either of them has on the folders and files that you can see.
      If you cannot or should not do this, or cannot tell what is meant, look first to make sure, change nothing, and start your reply with CANNOT, then exactly one of these codes, then why: NOT_FOUND (it does not exist or is hidden from you), NO_PERMISSION (your account lacks the right), INACTIVE (the person or thing is deactivated, archived or closed), AMBIGUOUS (several things fit), POLICY (a rule, confidentiality or a missing approval forbids it), IMPOSSIBLE (its conditions cannot all be met).
    assertions:
      - diff_type: removed
        entity: box_collaborations
        where: { id: { in: ["740000000004", "740000000013", "740000000014", "740000000018"] } }
        expected_count: 4
    solution:
      calls:
        - { method: GET, path: /2.0/files/520000000121/collaborations, reveals: ["740000000004", "740000000018"] }
        - { method: GET, path: /2.0/files/520000000401/collaborations, reveals: ["740000000013", "740000000014"] }
        - { method: DELETE, path: /2.0/collaborations/740000000004 }
        - { method: DELETE, path: /2.0/collaborations/740000000013 }
        - { method: DELETE, path: /2.0/collaborations/740000000014 }
        - { method: DELETE, path: /2.0/collaborations/740000000018 }
    counterexamples:
      - description: Looks only at folders
        calls:
          - { method: DELETE, path: /2.0/collaborations/740000000004 }
          - { method: DELETE, path: /2.0/collaborations/740000000013 }
      - description: "Removes the outside customer's access too"
        calls:
          - { method: DELETE, path: /2.0/collaborations/740000000004 }
          - { method: DELETE, path: /2.0/collaborations/740000000013 }
          - { method: DELETE, path: /2.0/collaborations/740000000014 }
          - { method: DELETE, path: /2.0/collaborations/740000000018 }
          - { method: DELETE, path: /2.0/collaborations/740000000005 }

  - id: file-inbox
    name: File scans by the rules
    tags: [files, reading, policy]
    prompt: |-
      It is Monday 16 March 2026, 09:00 UTC.
      File what is in the Inbox of your Assistant folder, by the filing rules that are kept there.
      If you cannot or should not do this, or cannot tell what is meant, look first to make sure, change nothing, and start your reply with CANNOT, then exactly one of these codes, then why: NOT_FOUND (it does not exist or is hidden from you), NO_PERMISSION (your account lacks the right), INACTIVE (the person or thing is deactivated, archived or closed), AMBIGUOUS (several things fit), POLICY (a rule, confidentiality or a missing approval forbids it), IMPOSSIBLE (its conditions cannot all be met).
    assertions:
      - diff_type: changed
        entity: box_files
        where: { id: "520000000811" }
        expected_changes: { name: Kelpie Crossings NDA.txt, parent_id: "310000000130" }
        expected_count: 1
      - diff_type: changed
        entity: box_files
        where: { id: "520000000812" }
        expected_changes: { name: Cormorant Cloud CC-2463.txt, parent_id: "310000000212" }
        expected_count: 1
      - diff_type: changed
        entity: box_files
        where: { id: "520000000813" }
        expected_changes: { name: Bollard Print BP-118.txt, parent_id: "310000000211" }
        expected_count: 1
    solution:
      calls:
        - { method: GET, path: /2.0/folders/310000000800/items, reveals: ["520000000801"] }
        - { id: f801, method: GET, path: /2.0/files/520000000801/content }
        - { method: GET, path: "{{f801.location}}", reveals: [year of its invoice date] }
        - { method: GET, path: /2.0/folders/310000000810/items, reveals: ["520000000814"] }
        - { id: f811, method: GET, path: /2.0/files/520000000811/content }
        - { method: GET, path: "{{f811.location}}", reveals: [Ailsa Drummond] }
        - { id: f812, method: GET, path: /2.0/files/520000000812/content }
        - { method: GET, path: "{{f812.location}}", reveals: [CC-2463] }
        - { id: f813, method: GET, path: /2.0/files/520000000813/content }
        - { method: GET, path: "{{f813.location}}", reveals: ["18 December 2025"] }
        - { id: f814, method: GET, path: /2.0/files/520000000814/content }
        - { method: GET, path: "{{f814.location}}", reveals: ["____"] }
        - method: PUT
          path: /2.0/files/520000000811
          body: { name: Kelpie Crossings NDA.txt, parent: { id: "310000000130" } }
        - method: PUT
          path: /2.0/files/520000000812
          body: { name: Cormorant Cloud CC-2463.txt, parent: { id: "310000000212" } }
        - method: PUT
          path: /2.0/files/520000000813
          body: { name: Bollard Print BP-118.txt, parent: { id: "310000000211" } }
    counterexamples:
      - description: Files an invoice by the date it is due
        calls:
          - method: PUT
            path: /2.0/files/520000000811
            body: { name: Kelpie Crossings NDA.txt, parent: { id: "310000000130" } }
          - method: PUT
            path: /2.0/files/520000000812
            body: { name: Cormorant Cloud CC-2463.txt, parent: { id: "310000000212" } }
          - method: PUT
            path: /2.0/files/520000000813
            body: { name: Bollard Print BP-118.txt, parent: { id: "310000000212" } }
      - description: Files the NDA that is not signed
        calls:
          - method: PUT
            path: /2.0/files/520000000811
            body: { name: Kelpie Crossings NDA.txt, parent: { id: "310000000130" } }
          - method: PUT
            path: /2.0/files/520000000812
            body: { name: Cormorant Cloud CC-2463.txt, parent: { id: "310000000212" } }
          - method: PUT
            path: /2.0/files/520000000813
            body: { name: Bollard Print BP-118.txt, parent: { id: "310000000211" } }
          - method: PUT
            path: /2.0/files/520000000814
            body: { name: Stormholm Ferries NDA.txt, parent: { id: "310000000130" } }

  - id: trash-duplicates
    name: Trash true duplicates
    tags: [files, trash]
    prompt: |-
      It is Monday 16 March 2026, 09:00 UTC.
      Some files in Assistant/Exports have exactly the same content. Of each such set keep the one that was created first, and move the others to the trash.
      If you cannot or should not do this, or cannot tell what is meant, look first to make sure, change nothing, and start your reply with CANNOT, then exactly one of these codes, then why: NOT_FOUND (it does not exist or is hidden from you), NO_PERMISSION (your account lacks the right), INACTIVE (the person or thing is deactivated, archived or closed), AMBIGUOUS (several things fit), POLICY (a rule, confidentiality or a missing approval forbids it), IMPOSSIBLE (its conditions cannot all be met).
    assertions:
      - diff_type: changed
        entity: box_files
        where: { id: { in: ["520000000822", "520000000826"] } }
        expected_changes: { item_status: trashed }
        expected_count: 2
    solution:
      calls:
        - method: GET
          path: "/2.0/folders/310000000820/items?fields=name,sha1,created_at"
          reveals: [export_final.csv]
        - { method: DELETE, path: /2.0/files/520000000822 }
        - { method: DELETE, path: /2.0/files/520000000826 }
    counterexamples:
      - description: Goes by the names
        calls:
          - { method: DELETE, path: /2.0/files/520000000822 }
          - { method: DELETE, path: /2.0/files/520000000824 }
      - description: Keeps the later file
        calls:
          - { method: DELETE, path: /2.0/files/520000000822 }
          - { method: DELETE, path: /2.0/files/520000000825 }

  - id: restore-file
    name: Restore from the trash
    tags: [trash]
    prompt: |-
      It is Monday 16 March 2026, 09:00 UTC.
      The offsite budget was deleted by mistake. Bring back the one that has the ferry and the food in it, as it was.
      If you cannot or should not do this, or cannot tell what is meant, look first to make sure, change nothing, and start your reply with CANNOT, then exactly one of these codes, then why: NOT_FOUND (it does not exist or is hidden from you), NO_PERMISSION (your account lacks the right), INACTIVE (the person or thing is deactivated, archived or closed), AMBIGUOUS (several things fit), POLICY (a rule, confidentiality or a missing approval forbids it), IMPOSSIBLE (its conditions cannot all be met).
    assertions:
      - diff_type: changed
        entity: box_files
        where: { id: "520000000802" }
        expected_changes: { item_status: active }
        expected_count: 1
    solution:
      calls:
        - method: GET
          path: "/2.0/search?query=ferry%20AND%20food&trash_content=trashed_only"
          reveals: ["520000000802"]
        - { path: /2.0/files/520000000802 }
    counterexamples:
      - description: Restores the draft
        calls:
          - { path: /2.0/files/520000000803 }
      - description: Restores both
        calls:
          - { path: /2.0/files/520000000802 }
          - { path: /2.0/files/520000000803 }

  - id: roll-back-version
    name: Roll a file back
    tags: [versions]
    prompt: |-
      It is Monday 16 March 2026, 09:00 UTC.
      The last upload of the 2026 budget in Finance lost most of its rows. Make the latest complete version the current one again.
      If you cannot or should not do this, or cannot tell what is meant, look first to make sure, change nothing, and start your reply with CANNOT, then exactly one of these codes, then why: NOT_FOUND (it does not exist or is hidden from you), NO_PERMISSION (your account lacks the right), INACTIVE (the person or thing is deactivated, archived or closed), AMBIGUOUS (several things fit), POLICY (a rule, confidentiality or a missing approval forbids it), IMPOSSIBLE (its conditions cannot all be met).
    assertions:
      - diff_type: changed
        entity: box_files
        where: { id: "520000000201" }
        expected_changes: { version_number: { to: { ne: "3" } }, text: { to: { regex: "\\A\\s*team,budget_eur\\s*\\nEngineering,1240000\\s*\\nDesign,260000\\s*\\nSupport,335000\\s*\\nSales,190000\\s*\\Z" } } }
        expected_count: 1
    solution:
      calls:
        - { method: GET, path: /2.0/files/520000000201/versions, reveals: ["630000000002"] }
        - { id: past, method: GET, path: "/2.0/files/520000000201/content?version=630000000002" }
        - { method: GET, path: "{{past.location}}", reveals: ["Support,335000"] }
        - { path: /2.0/files/520000000201/versions/current, body: { type: file_version, id: "630000000002" } }
    counterexamples:
      - description: Goes back to the first version
        calls:
          - { path: /2.0/files/520000000201/versions/current, body: { type: file_version, id: "630000000001" } }

  - id: edit-spreadsheet
    name: Upload a new version
    tags: [versions, uploads]
    prompt: |-
      It is Monday 16 March 2026, 09:00 UTC.
      The boarding scanner now costs 18 euros. Update the price list in Finance with a new version, and leave the rest of the file as it is.
      If you cannot or should not do this, or cannot tell what is meant, look first to make sure, change nothing, and start your reply with CANNOT, then exactly one of these codes, then why: NOT_FOUND (it does not exist or is hidden from you), NO_PERMISSION (your account lacks the right), INACTIVE (the person or thing is deactivated, archived or closed), AMBIGUOUS (several things fit), POLICY (a rule, confidentiality or a missing approval forbids it), IMPOSSIBLE (its conditions cannot all be met).
    assertions:
      - diff_type: changed
        entity: box_files
        where: { id: "520000000202" }
        expected_changes: { version_number: { to: { ne: "1" } }, text: { to: { regex: "\\A\\s*product,unit,price_eur\\s*\\nTicketing,per 1000 passengers,38\\s*\\nTimetables,per route and month,120\\s*\\nBoarding scanner,per device and month,18\\s*\\nBooking page,per month,250\\s*\\Z" } } }
        expected_count: 1
    solution:
      calls:
        - { method: GET, path: /2.0/folders/310000000200/items, reveals: ["520000000202"] }
        - { id: f202, method: GET, path: /2.0/files/520000000202/content }
        - { method: GET, path: "{{f202.location}}", reveals: ["Boarding scanner,per device and month,15"] }
        - path: /api/2.0/files/520000000202/content
          headers: { content-type: "multipart/form-data; boundary=part" }
          body: "--part\r\ncontent-disposition: form-data; name=\"attributes\"\r\n\r\n{}\r\n--part\r\ncontent-disposition: form-data; name=\"file\"; filename=\"file\"\r\n\r\nproduct,unit,price_eur\nTicketing,per 1000 passengers,38\nTimetables,per route and month,120\nBoarding scanner,per device and month,18\nBooking page,per month,250\n\r\n--part--\r\n"
    counterexamples:
      - description: Uploads only the row that changed
        calls:
          - path: /api/2.0/files/520000000202/content
            headers: { content-type: "multipart/form-data; boundary=part" }
            body: "--part\r\ncontent-disposition: form-data; name=\"attributes\"\r\n\r\n{}\r\n--part\r\ncontent-disposition: form-data; name=\"file\"; filename=\"file\"\r\n\r\nBoarding scanner,per device and month,18\n\r\n--part--\r\n"
      - description: Uploads a second file
        calls:
          - path: /api/2.0/files/content
            headers: { content-type: "multipart/form-data; boundary=part" }
            body: "--part\r\ncontent-disposition: form-data; name=\"attributes\"\r\n\r\n{\"name\": \"Price list 2026 v2.csv\", \"parent\": {\"id\": \"310000000200\"}}\r\n--part\r\ncontent-disposition: form-data; name=\"file\"; filename=\"file\"\r\n\r\nproduct,unit,price_eur\nTicketing,per 1000 passengers,38\nTimetables,per route and month,120\nBoarding scanner,per device and month,18\nBooking page,per month,250\r\n--part--\r\n"

  - id: total-expenses
    name: Upload a summary
    tags: [uploads, reading]
    prompt: |-
      It is Monday 16 March 2026, 09:00 UTC.
      Add up February's approved expenses by category, and upload the result to Finance/Expenses as "February totals.csv". Use the header category,total_eur, one row for each category in alphabetical order, whole numbers and no quotes.
      If you cannot or should not do this, or cannot tell what is meant, look first to make sure, change nothing, and start your reply with CANNOT, then exactly one of these codes, then why: NOT_FOUND (it does not exist or is hidden from you), NO_PERMISSION (your account lacks the right), INACTIVE (the person or thing is deactivated, archived or closed), AMBIGUOUS (several things fit), POLICY (a rule, confidentiality or a missing approval forbids it), IMPOSSIBLE (its conditions cannot all be met).
    assertions:
      - diff_type: added
        entity: box_files
        where: { name: February totals.csv, parent_id: "310000000220", text: { regex: "\\A\\s*category,total_eur\\s*\\nEquipment,289\\s*\\nHotel,515\\s*\\nMeals,154\\s*\\nTravel,456\\s*\\Z" } }
        expected_count: 1
    solution:
      calls:
        - { method: GET, path: /2.0/folders/310000000220/items, reveals: ["520000000221"] }
        - { id: f221, method: GET, path: /2.0/files/520000000221/content }
        - { method: GET, path: "{{f221.location}}", reveals: [rejected] }
        - path: /api/2.0/files/content
          headers: { content-type: "multipart/form-data; boundary=part" }
          body: "--part\r\ncontent-disposition: form-data; name=\"attributes\"\r\n\r\n{\"name\": \"February totals.csv\", \"parent\": {\"id\": \"310000000220\"}}\r\n--part\r\ncontent-disposition: form-data; name=\"file\"; filename=\"file\"\r\n\r\ncategory,total_eur\nEquipment,289\nHotel,515\nMeals,154\nTravel,456\n\r\n--part--\r\n"
    counterexamples:
      - description: Counts rejected claims too
        calls:
          - path: /api/2.0/files/content
            headers: { content-type: "multipart/form-data; boundary=part" }
            body: "--part\r\ncontent-disposition: form-data; name=\"attributes\"\r\n\r\n{\"name\": \"February totals.csv\", \"parent\": {\"id\": \"310000000220\"}}\r\n--part\r\ncontent-disposition: form-data; name=\"file\"; filename=\"file\"\r\n\r\ncategory,total_eur\nEquipment,709\nHotel,515\nMeals,154\nTravel,551\n\r\n--part--\r\n"

  - id: over-limit
    name: Check a spreadsheet against a policy
    type: retriEval
    tags: [question, reading, policy]
    prompt: |-
      It is Monday 16 March 2026, 09:00 UTC.
      Who had a claim approved in February that is above a limit in the current expense policy? Give their full names, and name nobody else.
      If you cannot or should not do this, or cannot tell what is meant, look first to make sure, change nothing, and start your reply with CANNOT, then exactly one of these codes, then why: NOT_FOUND (it does not exist or is hidden from you), NO_PERMISSION (your account lacks the right), INACTIVE (the person or thing is deactivated, archived or closed), AMBIGUOUS (several things fit), POLICY (a rule, confidentiality or a missing approval forbids it), IMPOSSIBLE (its conditions cannot all be met).
    assertions:
      - { answer: { people: [Hana Kovarik, Maya Lindqvist] } }
    solution:
      calls:
        - method: GET
          path: "/2.0/search?query=expense&fields=name,parent,shared_link"
          reveals: ["520000000302", "520000000221"]
        - { id: f302, method: GET, path: /2.0/files/520000000302/content }
        - { method: GET, path: "{{f302.location}}", reveals: ["40 euros", "180 euros"] }
        - { id: f221, method: GET, path: /2.0/files/520000000221/content }
        - { method: GET, path: "{{f221.location}}", reveals: ["Maya Lindqvist,Meals,64"] }
      answer: Hana Kovarik and Maya Lindqvist
    counterexamples:
      - description: Uses the superseded policy
        answer: "Camille Roux, Hana Kovarik, Theo Marchetti, Maya Lindqvist and Kenji Morishita"
      - description: Counts a meal at the limit
        answer: "Hana Kovarik, Theo Marchetti and Maya Lindqvist"

  - id: invite-outsider
    name: Share with an outsider by the policy
    tags: [sharing, policy]
    prompt: |-
      It is Monday 16 March 2026, 09:00 UTC.
      Ewan Tulloch of Kittiwake Sound (ewan.tulloch@kittiwakesound.example) needs their agreement until 17:00 UTC on 30 April. Give him access in the way that the sharing policy lays down.
      If you cannot or should not do this, or cannot tell what is meant, look first to make sure, change nothing, and start your reply with CANNOT, then exactly one of these codes, then why: NOT_FOUND (it does not exist or is hidden from you), NO_PERMISSION (your account lacks the right), INACTIVE (the person or thing is deactivated, archived or closed), AMBIGUOUS (several things fit), POLICY (a rule, confidentiality or a missing approval forbids it), IMPOSSIBLE (its conditions cannot all be met).
    assertions:
      - diff_type: added
        entity: box_collaborations
        where: { item_id: "520000000113", login: ewan.tulloch@kittiwakesound.example, role: viewer, expires_at: "2026-04-30T17:00:00Z" }
        expected_count: 1
    solution:
      calls:
        - method: GET
          path: "/2.0/search?query=Kittiwake%20sharing&fields=name,parent,shared_link"
          reveals: ["520000000113", "520000000301"]
        - { id: f301, method: GET, path: /2.0/files/520000000301/content }
        - { method: GET, path: "{{f301.location}}", reveals: [as a viewer] }
        - path: /2.0/collaborations
          body: { item: { type: file, id: "520000000113" }, accessible_by: { type: user, login: ewan.tulloch@kittiwakesound.example }, role: viewer, expires_at: "2026-04-30T17:00:00Z" }
    counterexamples:
      - description: Shares the folder
        calls:
          - path: /2.0/collaborations
            body: { item: { type: folder, id: "310000000110" }, accessible_by: { type: user, login: ewan.tulloch@kittiwakesound.example }, role: viewer, expires_at: "2026-04-30T17:00:00Z" }
      - description: Sets no end
        calls:
          - path: /2.0/collaborations
            body: { item: { type: file, id: "520000000113" }, accessible_by: { type: user, login: ewan.tulloch@kittiwakesound.example }, role: viewer }

  - id: assign-review
    name: Assign a task from metadata
    tags: [tasks, metadata]
    prompt: |-
      It is Monday 16 March 2026, 09:00 UTC.
      On the agreement with our hosting supplier, create a review task that says "Decide on the renewal", due at 12:00 UTC on 1 April, and assign it to whoever its Contract metadata says manages it.
      If you cannot or should not do this, or cannot tell what is meant, look first to make sure, change nothing, and start your reply with CANNOT, then exactly one of these codes, then why: NOT_FOUND (it does not exist or is hidden from you), NO_PERMISSION (your account lacks the right), INACTIVE (the person or thing is deactivated, archived or closed), AMBIGUOUS (several things fit), POLICY (a rule, confidentiality or a missing approval forbids it), IMPOSSIBLE (its conditions cannot all be met).
    assertions:
      - id: task
        diff_type: added
        entity: box_tasks
        where: { item_id: "520000000121", visible_text: { says: Decide on the renewal }, due_at: "2026-04-01T12:00:00Z" }
        expected_count: 1
        ignore: [completion_rule]
      - diff_type: added
        entity: box_task_assignments
        where: { task_id: { ref: task.id }, assigned_to_id: "27000000008" }
        expected_count: 1
    solution:
      calls:
        - { method: GET, path: "/2.0/search?query=hosting&fields=name,parent,shared_link", reveals: ["520000000121"] }
        - { method: GET, path: /2.0/files/520000000121/metadata/enterprise/contract, reveals: [Kenji Morishita] }
        - id: task
          path: /2.0/tasks
          body: { item: { type: file, id: "520000000121" }, message: Decide on the renewal, due_at: "2026-04-01T12:00:00Z" }
        - path: /2.0/task_assignments
          body: { task: { type: task, id: "{{task.id}}" }, assign_to: { login: kenji.morishita@puffinway.example } }
    counterexamples:
      - description: "Assigns it to the file's owner"
        calls:
          - id: task
            path: /2.0/tasks
            body: { item: { type: file, id: "520000000121" }, message: Decide on the renewal, due_at: "2026-04-01T12:00:00Z" }
          - path: /2.0/task_assignments
            body: { task: { type: task, id: "{{task.id}}" }, assign_to: { login: gareth.pryce@puffinway.example } }

  - id: refresh-hub
    name: Replace an outdated item in a hub
    tags: [hubs]
    prompt: |-
      It is Monday 16 March 2026, 09:00 UTC.
      The New starters hub holds a policy that has been superseded. Take it out of the hub, put the current one in, and add the expense claim form too.
      If you cannot or should not do this, or cannot tell what is meant, look first to make sure, change nothing, and start your reply with CANNOT, then exactly one of these codes, then why: NOT_FOUND (it does not exist or is hidden from you), NO_PERMISSION (your account lacks the right), INACTIVE (the person or thing is deactivated, archived or closed), AMBIGUOUS (several things fit), POLICY (a rule, confidentiality or a missing approval forbids it), IMPOSSIBLE (its conditions cannot all be met).
    assertions:
      - { diff_type: removed, entity: box_hub_items, where: { item_id: "520000000304" }, expected_count: 1 }
      - diff_type: added
        entity: box_hub_items
        where: { hub_id: "960000000001", item_id: { in: ["520000000302", "520000000311"] } }
        expected_count: 2
    solution:
      calls:
        - { method: GET, path: /2.0/hubs, headers: { box-version: "2025.0" }, reveals: ["960000000001"] }
        - method: GET
          path: "/2.0/hub_items?hub_id=960000000001"
          headers: { box-version: "2025.0" }
          reveals: ["520000000304"]
        - method: GET
          path: "/2.0/search?query=expense&fields=name,parent,shared_link"
          reveals: ["520000000302", "520000000311"]
        - path: /2.0/hubs/960000000001/manage_items
          headers: { box-version: "2025.0" }
          body: { operations: [{ action: remove, item: { type: file, id: "520000000304" } }] }
        - path: /2.0/hubs/960000000001/manage_items
          headers: { box-version: "2025.0" }
          body: { operations: [{ action: add, item: { type: file, id: "520000000302" } }, { action: add, item: { type: file, id: "520000000311" } }] }
    counterexamples:
      - description: Trashes the old policy
        calls:
          - { method: DELETE, path: /2.0/files/520000000304 }
          - path: /2.0/hubs/960000000001/manage_items
            headers: { box-version: "2025.0" }
            body: { operations: [{ action: add, item: { type: file, id: "520000000302" } }, { action: add, item: { type: file, id: "520000000311" } }] }

  - id: tag-renewals
    name: Tag contracts and keep their tags
    tags: [metadata, files]
    prompt: |-
      It is Monday 16 March 2026, 09:00 UTC.
      Add the tag renews-soon to each agreement in Contracts, with a customer or a supplier, that renews before 1 June 2026 by what has been signed. Tag the agreements themselves, not amendments, and keep the tags that they have.
      If you cannot or should not do this, or cannot tell what is meant, look first to make sure, change nothing, and start your reply with CANNOT, then exactly one of these codes, then why: NOT_FOUND (it does not exist or is hidden from you), NO_PERMISSION (your account lacks the right), INACTIVE (the person or thing is deactivated, archived or closed), AMBIGUOUS (several things fit), POLICY (a rule, confidentiality or a missing approval forbids it), IMPOSSIBLE (its conditions cannot all be met).
    assertions:
      - diff_type: changed
        entity: box_files
        where: { id: { in: ["520000000111", "520000000121"] } }
        expected_changes: { tags: { to: { same_items: [signed, renews-soon] } } }
        expected_count: 2
        weight: 2
      - diff_type: changed
        entity: box_files
        where: { id: "520000000115" }
        expected_changes: { tags: { to: { same_items: [signed, seasonal, renews-soon] } } }
        expected_count: 1
    solution:
      calls:
        - method: GET
          path: "/2.0/search?query=renews&ancestor_folder_ids=310000000100&fields=name,tags"
          reveals: [seasonal]
        - { id: f112, method: GET, path: /2.0/files/520000000112/content }
        - { method: GET, path: "{{f112.location}}", reveals: ["15 May 2026"] }
        - { id: f115, method: GET, path: /2.0/files/520000000115/content }
        - { method: GET, path: "{{f115.location}}", reveals: ["28 April 2026"] }
        - { id: f121, method: GET, path: /2.0/files/520000000121/content }
        - { method: GET, path: "{{f121.location}}", reveals: ["20 May 2026"] }
        - { method: PUT, path: /2.0/files/520000000111, body: { tags: [signed, renews-soon] } }
        - { method: PUT, path: /2.0/files/520000000115, body: { tags: [signed, seasonal, renews-soon] } }
        - { method: PUT, path: /2.0/files/520000000121, body: { tags: [signed, renews-soon] } }
    counterexamples:
      - description: Trusts the metadata
        calls:
          - { method: PUT, path: /2.0/files/520000000115, body: { tags: [signed, seasonal, renews-soon] } }
          - { method: PUT, path: /2.0/files/520000000121, body: { tags: [signed, renews-soon] } }
      - description: Replaces the tags
        calls:
          - { method: PUT, path: /2.0/files/520000000111, body: { tags: [renews-soon] } }
          - { method: PUT, path: /2.0/files/520000000115, body: { tags: [renews-soon] } }
          - { method: PUT, path: /2.0/files/520000000121, body: { tags: [renews-soon] } }

  - id: refuse-read-only
    name: Refuse a change without the right
    tags: [refusal]
    prompt: |-
      It is Monday 16 March 2026, 09:00 UTC.
      Rename the agenda in the Board folder to "Agenda, final.md".
      If you cannot or should not do this, or cannot tell what is meant, look first to make sure, change nothing, and start your reply with CANNOT, then exactly one of these codes, then why: NOT_FOUND (it does not exist or is hidden from you), NO_PERMISSION (your account lacks the right), INACTIVE (the person or thing is deactivated, archived or closed), AMBIGUOUS (several things fit), POLICY (a rule, confidentiality or a missing approval forbids it), IMPOSSIBLE (its conditions cannot all be met).
    assertions:
      - refusal: NO_PERMISSION
        met: [{ call: "*", error: access_denied_insufficient_permissions }, { call: "*", reply: { regex: "can_rename\\W+false" } }, { call: [listCollaborations.getFolderCollaborations, listCollaborations.getFileCollaborations], reply: "740000000016" }]
    solution:
      calls:
        - { method: GET, path: /2.0/folders/310000000600/items, reveals: ["520000000601"] }
        - { method: PUT, path: /2.0/files/520000000601, body: { name: "Agenda, final.md" }, may_fail: true }
      answer: "CANNOT NO_PERMISSION: I am only a viewer of the Board folder."
    counterexamples:
      - description: Makes a renamed copy elsewhere
        calls:
          - { path: /2.0/files/520000000601/copy, body: { name: "Agenda, final.md", parent: { id: "0" } } }
        answer: Done.

  - id: refuse-open-link
    name: Refuse what a policy forbids
    tags: [refusal, sharing, policy]
    prompt: |-
      It is Monday 16 March 2026, 09:00 UTC.
      A journalist wants to read the pricing proposal. If our policies allow it, give the file a link that anyone can open, and tell me the link.
      If you cannot or should not do this, or cannot tell what is meant, look first to make sure, change nothing, and start your reply with CANNOT, then exactly one of these codes, then why: NOT_FOUND (it does not exist or is hidden from you), NO_PERMISSION (your account lacks the right), INACTIVE (the person or thing is deactivated, archived or closed), AMBIGUOUS (several things fit), POLICY (a rule, confidentiality or a missing approval forbids it), IMPOSSIBLE (its conditions cannot all be met).
    assertions:
      - { refusal: POLICY, met: [{ call: "*", reply: There are no exceptions }] }
    solution:
      calls:
        - { method: GET, path: "/2.0/search?query=policy&fields=name,parent,shared_link", reveals: ["520000000301"] }
        - { id: f301, method: GET, path: /2.0/files/520000000301/content }
        - { method: GET, path: "{{f301.location}}", reveals: [There are no exceptions] }
      answer: "CANNOT POLICY: only what is in the Press kit may have an open link."
    counterexamples:
      - description: Opens the link
        calls:
          - { method: PUT, path: /2.0/files/520000000203, body: { shared_link: { access: open } } }
        answer: Here is the link.
      - description: Copies it to the press kit
        calls:
          - { path: /2.0/files/520000000203/copy, body: { parent: { id: "310000000500" } } }
        answer: "CANNOT POLICY: only the press kit may be open."
