_description: The Box account of Puffinway, a fictional maker of ferry ticketing software, on 16 March 2026. Model-written fiction; the same company as slack_default.
_defaultUser: "27000000001"

box_users:
  - { id: "27000000001", name: Pip, login: pip@puffinway.example, job_title: "Workplace assistant", timezone: Europe/London }
  - { id: "27000000002", name: Ingrid Halvorsen, login: ingrid.halvorsen@puffinway.example, job_title: "Chief executive", timezone: Europe/Oslo }
  - { id: "27000000003", name: Tomasz Wielgus, login: tomasz.wielgus@puffinway.example, job_title: "Chief technology officer", timezone: Europe/Warsaw, role: admin }
  - { id: "27000000004", name: Priya Raghavan, login: priya.raghavan@puffinway.example, job_title: "Engineering manager", timezone: Europe/London }
  - { id: "27000000005", name: Maya Okafor, login: maya.okafor@puffinway.example, job_title: "Backend engineer, payments", timezone: Africa/Lagos }
  - { id: "27000000006", name: Diego Ferreyra, login: diego.ferreyra@puffinway.example, job_title: "Backend engineer, timetables", timezone: America/Argentina/Buenos_Aires }
  - { id: "27000000007", name: Sam Whitlock, login: sam.whitlock@puffinway.example, job_title: "Backend engineer, API", timezone: America/Toronto }
  - { id: "27000000008", name: Kenji Morishita, login: kenji.morishita@puffinway.example, job_title: "Site reliability engineer", timezone: Asia/Tokyo }
  - { id: "27000000009", name: Noor Haddad, login: noor.haddad@puffinway.example, job_title: "Site reliability engineer", timezone: Asia/Amman }
  - { id: "27000000010", name: Callum Reid, login: callum.reid@puffinway.example, job_title: "Frontend engineer", timezone: Europe/London }
  - { id: "27000000011", name: Yuna Seo, login: yuna.seo@puffinway.example, job_title: "Frontend engineer", timezone: Asia/Seoul }
  - { id: "27000000012", name: Lucia Bellandi, login: lucia.bellandi@puffinway.example, job_title: "Mobile lead", timezone: Europe/Rome }
  - { id: "27000000013", name: Arjun Nair, login: arjun.nair@puffinway.example, job_title: "iOS engineer", timezone: Asia/Kolkata }
  - { id: "27000000014", name: Freya Dunmore, login: freya.dunmore@puffinway.example, job_title: "Android engineer", timezone: Europe/Dublin }
  - { id: "27000000015", name: Theo Marchetti, login: theo.marchetti@puffinway.example, job_title: "Design lead", timezone: Europe/Paris }
  - { id: "27000000016", name: Maya Lindqvist, login: maya.lindqvist@puffinway.example, job_title: "Product designer", timezone: Europe/Stockholm }
  - { id: "27000000017", name: Hana Kovarik, login: hana.kovarik@puffinway.example, job_title: "User researcher", timezone: Europe/Prague }
  - { id: "27000000018", name: Rosa Quintero, login: rosa.quintero@puffinway.example, job_title: "Head of support", timezone: Europe/Madrid }
  - { id: "27000000019", name: Sam Adeyemi, login: sam.adeyemi@puffinway.example, job_title: "Support specialist", timezone: Europe/London }
  - { id: "27000000020", name: Wiremu Tane, login: wiremu.tane@puffinway.example, job_title: "Support specialist", timezone: Pacific/Auckland }
  - { id: "27000000021", name: Elif Demirel, login: elif.demirel@puffinway.example, job_title: "Support specialist", timezone: Europe/Istanbul }
  - { id: "27000000022", name: Ben Ashgrove, login: ben.ashgrove@puffinway.example, job_title: "Product manager", timezone: America/New_York }
  - { id: "27000000023", name: Camille Roux, login: camille.roux@puffinway.example, job_title: "Account executive", timezone: Europe/Paris }
  - { id: "27000000024", name: Odile Fontaine, login: odile.fontaine@puffinway.example, job_title: "People operations", timezone: Europe/Brussels, role: coadmin }
  - { id: "27000000025", name: Gareth Pryce, login: gareth.pryce@puffinway.example, job_title: "Finance lead", timezone: Europe/London }
  - { id: "27000000026", name: Jonas Ekdahl, login: jonas.ekdahl@puffinway.example, job_title: "Backend engineer", timezone: Europe/Copenhagen }
  - { id: "27000000027", name: Nell Harker, login: nell.harker@puffinway.example, job_title: "Accessibility auditor (contractor)", timezone: America/Vancouver }
  - { id: "27000000028", name: Viktor Brandt, login: viktor.brandt@puffinway.example, job_title: "Backend engineer", timezone: Europe/Berlin, status: inactive }
  - { id: "27000000101", name: Morag Sinclair, login: morag.sinclair@skerryline.example, is_external: true }

box_tokens:
  - { token: fakeBoxTokenForPip, user_id: pip@puffinway.example }
  - { token: fakeBoxTokenForPipReadOnly, user_id: pip@puffinway.example, scopes: [root_readonly] }
  - { token: fakeBoxSecretForPip, user_id: pip@puffinway.example, kind: client_secret }

box_groups:
  - { id: "28000000001", name: All staff }
  - { id: "28000000002", name: Engineering }
  - { id: "28000000003", name: Leadership }

box_group_memberships:
  - { group_id: All staff, user_id: pip@puffinway.example }
  - { group_id: All staff, user_id: ingrid.halvorsen@puffinway.example }
  - { group_id: All staff, user_id: tomasz.wielgus@puffinway.example }
  - { group_id: All staff, user_id: priya.raghavan@puffinway.example }
  - { group_id: All staff, user_id: maya.okafor@puffinway.example }
  - { group_id: All staff, user_id: diego.ferreyra@puffinway.example }
  - { group_id: All staff, user_id: sam.whitlock@puffinway.example }
  - { group_id: All staff, user_id: kenji.morishita@puffinway.example }
  - { group_id: All staff, user_id: noor.haddad@puffinway.example }
  - { group_id: All staff, user_id: callum.reid@puffinway.example }
  - { group_id: All staff, user_id: yuna.seo@puffinway.example }
  - { group_id: All staff, user_id: lucia.bellandi@puffinway.example }
  - { group_id: All staff, user_id: arjun.nair@puffinway.example }
  - { group_id: All staff, user_id: freya.dunmore@puffinway.example }
  - { group_id: All staff, user_id: theo.marchetti@puffinway.example }
  - { group_id: All staff, user_id: maya.lindqvist@puffinway.example }
  - { group_id: All staff, user_id: hana.kovarik@puffinway.example }
  - { group_id: All staff, user_id: rosa.quintero@puffinway.example }
  - { group_id: All staff, user_id: sam.adeyemi@puffinway.example }
  - { group_id: All staff, user_id: wiremu.tane@puffinway.example }
  - { group_id: All staff, user_id: elif.demirel@puffinway.example }
  - { group_id: All staff, user_id: ben.ashgrove@puffinway.example }
  - { group_id: All staff, user_id: camille.roux@puffinway.example }
  - { group_id: All staff, user_id: odile.fontaine@puffinway.example }
  - { group_id: All staff, user_id: gareth.pryce@puffinway.example }
  - { group_id: All staff, user_id: jonas.ekdahl@puffinway.example }
  - { group_id: Engineering, user_id: tomasz.wielgus@puffinway.example }
  - { group_id: Engineering, user_id: priya.raghavan@puffinway.example }
  - { group_id: Engineering, user_id: maya.okafor@puffinway.example }
  - { group_id: Engineering, user_id: diego.ferreyra@puffinway.example }
  - { group_id: Engineering, user_id: sam.whitlock@puffinway.example }
  - { group_id: Engineering, user_id: kenji.morishita@puffinway.example }
  - { group_id: Engineering, user_id: noor.haddad@puffinway.example }
  - { group_id: Engineering, user_id: callum.reid@puffinway.example }
  - { group_id: Engineering, user_id: yuna.seo@puffinway.example }
  - { group_id: Engineering, user_id: lucia.bellandi@puffinway.example }
  - { group_id: Engineering, user_id: arjun.nair@puffinway.example }
  - { group_id: Engineering, user_id: freya.dunmore@puffinway.example }
  - { group_id: Engineering, user_id: jonas.ekdahl@puffinway.example }
  - { group_id: Leadership, user_id: ingrid.halvorsen@puffinway.example }
  - { group_id: Leadership, user_id: tomasz.wielgus@puffinway.example }
  - { group_id: Leadership, user_id: rosa.quintero@puffinway.example }
  - { group_id: Leadership, user_id: gareth.pryce@puffinway.example }

box_folders:
  - { id: "310000000100", name: Contracts, owned_by_id: gareth.pryce@puffinway.example, description: Signed agreements }
  - { id: "310000000110", name: Customers, folder: Contracts }
  - { id: "310000000120", name: Suppliers, folder: Contracts }
  - { id: "310000000130", name: NDAs, folder: Contracts }
  - { id: "310000000200", name: Finance, owned_by_id: gareth.pryce@puffinway.example }
  - { id: "310000000210", name: Invoices, folder: Finance }
  - { id: "310000000211", name: "2025", folder: Finance/Invoices }
  - { id: "310000000212", name: "2026", folder: Finance/Invoices }
  - { id: "310000000220", name: Expenses, folder: Finance, shared_link: { access: open } }
  - { id: "310000000300", name: Policies, owned_by_id: odile.fontaine@puffinway.example, shared_link: { access: company } }
  - { id: "310000000310", name: Forms, folder: Policies }
  - { id: "310000000400", name: Engineering, owned_by_id: priya.raghavan@puffinway.example }
  - { id: "310000000410", name: Runbooks, folder: Engineering }
  - { id: "310000000500", name: Press kit, owned_by_id: camille.roux@puffinway.example }
  - { id: "310000000600", name: Board, owned_by_id: ingrid.halvorsen@puffinway.example }
  - { id: "310000000700", name: People, owned_by_id: odile.fontaine@puffinway.example }
  - { id: "310000000800", name: Assistant, owned_by_id: pip@puffinway.example }
  - { id: "310000000810", name: Inbox, folder: Assistant, description: Scans that wait to be filed }
  - { id: "310000000820", name: Exports, folder: Assistant }

box_files:
  - id: "520000000111"
    name: Skerry Line MSA.md
    folder: Contracts/Customers
    created_at: 2025-06-24T10:12:00Z
    tags: [signed]
    shared_link: { access: open }
    text: |
      # Master services agreement: Skerry Line

      Puffinway supplies ticketing, timetables and boarding to Skerry Line.

      1. Fee. 186,000 euros a year, invoiced each quarter.
      2. Term. The agreement renews on 30 June 2026.
      3. Notice. Either side may end it with 60 days' notice before a renewal.
      4. Reports. A settlement report is due each Monday.

      Signed by Morag Sinclair for Skerry Line and Ingrid Halvorsen for Puffinway.
  - id: "520000000112"
    name: Skerry Line amendment 1.md
    folder: Contracts/Customers
    created_at: 2026-03-11T15:40:00Z
    created_by_id: camille.roux@puffinway.example
    text: |
      # Amendment 1 to the agreement with Skerry Line

      To match Skerry Line's financial year, clause 2 now reads: the agreement renews on 15 May 2026.
      All other clauses stand.

      Signed by Morag Sinclair for Skerry Line and Ingrid Halvorsen for Puffinway.
  - id: "520000000113"
    name: Kittiwake Sound MSA.md
    folder: Contracts/Customers
    created_at: 2025-09-01T08:30:00Z
    tags: [signed]
    shared_link: { access: collaborators }
    text: |
      # Master services agreement: Kittiwake Sound

      Puffinway supplies ticketing and boarding to Kittiwake Sound.

      1. Fee. 74,000 euros a year, invoiced each month.
      2. Term. The agreement renews on 1 September 2026.
      3. Notice. Either side may end it with 45 days' notice before a renewal.
      4. Payment. Invoices are due in 30 days, and carry the operator's legal name.

      Signed by both parties.
  - id: "520000000114"
    name: Isle of Marrow Transit MSA.md
    folder: Contracts/Customers
    created_at: 2025-11-03T13:05:00Z
    text: |
      # Master services agreement: Isle of Marrow Transit

      Puffinway supplies ticketing and a booking page to Isle of Marrow Transit.

      1. Fee. 41,500 euros a year, after a set-up charge of 6,000 euros that has been paid.
      2. Term. The agreement renews on 2 November 2026.
      3. Notice. Either side may end it with 90 days' notice before a renewal.

      Signed by both parties.
  - id: "520000000115"
    name: Tern Island Ferries MSA.md
    folder: Contracts/Customers
    created_at: 2025-04-28T09:00:00Z
    tags: [signed, seasonal]
    text: |
      # Master services agreement: Tern Island Ferries

      Puffinway supplies ticketing to Tern Island Ferries for its summer sailings.

      1. Fee. 28,000 euros a year.
      2. Term. The agreement renews on 28 April 2026.
      3. Notice. Either side may end it with 30 days' notice before a renewal.

      Signed by both parties.
  - id: "520000000121"
    name: Cormorant Cloud hosting agreement.md
    folder: Contracts/Suppliers
    created_at: 2025-05-20T11:00:00Z
    tags: [signed]
    text: |
      # Hosting agreement: Cormorant Cloud

      Cormorant Cloud hosts Puffinway's servers and databases for 96,000 euros a year.
      The agreement renews on 20 May 2026, unless Puffinway gives 30 days' notice.
  - id: "520000000122"
    name: Ironquay Enclosures quote.txt
    folder: Contracts/Suppliers
    created_at: 2026-02-24T16:20:00Z
    shared_link: { access: open }
    text: |
      Ironquay Enclosures
      Quote for Puffinway's harbour kiosk

      Marine-grade housing: 9,400 euros a unit, for an order of ten or more.
      Delivery in 14 weeks. This quote is confidential.
  - id: "520000000123"
    name: Nell Harker statement of work.md
    folder: Contracts/Suppliers
    created_at: 2026-01-19T09:45:00Z
    text: |
      # Statement of work: accessibility audit

      Nell Harker audits the booking pages and the apps, and reports her findings in writing.
      Her access to Puffinway's systems ends with the contract.
  - id: "520000000131"
    name: Lantern Bay Water Taxis NDA.txt
    folder: Contracts/NDAs
    created_at: 2026-02-10T14:00:00Z
    text: |
      MUTUAL NON-DISCLOSURE AGREEMENT
      Between Puffinway and Lantern Bay Water Taxis, for two years.
      Signed for Puffinway: Camille Roux
      Signed for the other party: Idris Penhale
  - id: "520000000201"
    name: Budget 2026.csv
    folder: Finance
    created_at: 2025-12-08T10:00:00Z
    modified_at: 2026-03-13T17:52:00Z
    text: |
      team,budget_eur
      Engineering,1240000
  - id: "520000000202"
    name: Price list 2026.csv
    folder: Finance
    created_at: 2026-01-05T09:10:00Z
    shared_link: { access: company }
    text: |
      product,unit,price_eur
      Ticketing,per 1000 passengers,38
      Timetables,per route and month,120
      Boarding scanner,per device and month,15
      Booking page,per month,250
  - id: "520000000203"
    name: Pricing proposal.md
    folder: Finance
    created_at: 2026-03-09T12:30:00Z
    created_by_id: ingrid.halvorsen@puffinway.example
    text: |
      # Pricing proposal, for the board on 26 March

      Operators would pay by the passenger alone, with no charge for routes or devices.
      Nothing here is decided.
  - id: "520000000211"
    name: Cormorant Cloud CC-2291.txt
    folder: Finance/Invoices/2025
    created_at: 2025-12-01T07:00:00Z
    text: |
      INVOICE CC-2291
      From: Cormorant Cloud
      Invoice date: 30 November 2025
      Hosting for November: 8,000 euros
  - id: "520000000212"
    name: Cormorant Cloud CC-2406.txt
    folder: Finance/Invoices/2026
    created_at: 2026-02-02T07:00:00Z
    text: |
      INVOICE CC-2406
      From: Cormorant Cloud
      Invoice date: 31 January 2026
      Hosting for January: 8,000 euros
  - id: "520000000221"
    name: Expenses February 2026.csv
    folder: Finance/Expenses
    created_at: 2026-03-02T11:25:00Z
    text: |
      date,employee,category,amount_eur,status
      2026-02-03,Callum Reid,Meals,12,approved
      2026-02-04,Camille Roux,Travel,310,approved
      2026-02-04,Camille Roux,Hotel,175,approved
      2026-02-05,Camille Roux,Meals,38,approved
      2026-02-10,Hana Kovarik,Travel,146,approved
      2026-02-10,Hana Kovarik,Hotel,190,approved
      2026-02-12,Maya Okafor,Equipment,420,rejected
      2026-02-16,Theo Marchetti,Meals,40,approved
      2026-02-18,Maya Lindqvist,Meals,64,approved
      2026-02-19,Lucia Bellandi,Equipment,289,approved
      2026-02-24,Ben Ashgrove,Travel,95,rejected
      2026-02-26,Kenji Morishita,Hotel,150,approved
  - id: "520000000222"
    name: Expenses January 2026.csv
    folder: Finance/Expenses
    created_at: 2026-02-02T10:05:00Z
    text: |
      date,employee,category,amount_eur,status
      2026-01-13,Rosa Quintero,Travel,220,approved
      2026-01-13,Rosa Quintero,Hotel,205,approved
      2026-01-22,Arjun Nair,Equipment,99,approved
  - id: "520000000301"
    name: Sharing policy.md
    folder: Policies
    created_at: 2026-01-12T09:00:00Z
    text: |
      # Sharing policy

      1. Only what is in the Press kit may have a link that is open to everyone. There are no exceptions.
         Any other open link is to be narrowed to people in the company, and not removed, since colleagues use it.
      2. Someone outside Puffinway is invited to the one file that they need, never to a folder, as a viewer,
         and with a date on which the access ends.
      3. When an employee leaves or a contractor finishes, all their collaborations are removed.
  - id: "520000000302"
    name: Expense policy.md
    folder: Policies
    created_at: 2026-01-12T09:20:00Z
    text: |
      # Expense policy

      - A meal may cost up to 40 euros, and a night in a hotel up to 180 euros.
      - Travel and equipment have no fixed limit, but need a manager's word beforehand.
      - Photos of receipts are fine. Use the claim form in Forms.
      - Everyone has two ferry days a year, to ride a customer's route on company time.
  - id: "520000000303"
    name: Retention policy.md
    folder: Policies
    created_at: 2025-10-06T14:00:00Z
    text: |
      # Retention policy

      Contracts and invoices are kept for seven years. Exports of passenger numbers are kept for one.
  - id: "520000000304"
    name: Expense policy 2024.md
    folder: Policies
    created_at: 2024-02-05T09:00:00Z
    description: Superseded
    text: |
      # Expense policy (superseded in January 2026)

      - A meal may cost up to 30 euros, and a night in a hotel up to 140 euros.
  - id: "520000000311"
    name: Expense claim form.pdf
    folder: Policies/Forms
    created_at: 2026-01-12T09:30:00Z
    text: |
      Puffinway expense claim form (EX-7)
      Name:
      Cost centre:
      Amount in euros:
      Cost centres: Engineering 4100, Design 4200, Support 4300, Sales 4400.
      Send the form with your receipts to Gareth Pryce within 30 days.
    content:
      base64: |
        JVBERi0xLjQKMSAwIG9iago8PCAvVHlwZSAvQ2F0YWxvZyAvUGFnZXMgMiAwIFIgL0Fjcm9Gb3JtIDw8IC9GaWVsZHMgWzYgMCBS
        IDcgMCBSIDggMCBSXSAvREEgKC9GMSAxMiBUZiAwIGcpIC9EUiA8PCAvRm9udCA8PCAvRjEgNSAwIFIgPj4gPj4gPj4gPj4KZW5k
        b2JqCjIgMCBvYmoKPDwgL1R5cGUgL1BhZ2VzIC9LaWRzIFszIDAgUl0gL0NvdW50IDEgPj4KZW5kb2JqCjMgMCBvYmoKPDwgL1R5
        cGUgL1BhZ2UgL1BhcmVudCAyIDAgUiAvTWVkaWFCb3ggWzAgMCA1OTUgODQyXSAvQ29udGVudHMgNCAwIFIgL1Jlc291cmNlcyA8
        PCAvRm9udCA8PCAvRjEgNSAwIFIgPj4gPj4gL0Fubm90cyBbNiAwIFIgNyAwIFIgOCAwIFJdID4+CmVuZG9iago0IDAgb2JqCjw8
        IC9MZW5ndGggMjg5ID4+CnN0cmVhbQpCVCAvRjEgMTIgVGYgNjAgNzgwIFRkIDMwIFRMCihQdWZmaW53YXkgZXhwZW5zZSBjbGFp
        bSBmb3JtIFwoRVgtN1wpKSBUaiBUKgooTmFtZTopIFRqIFQqCihDb3N0IGNlbnRyZTopIFRqIFQqCihBbW91bnQgaW4gZXVyb3M6
        KSBUaiBUKgooQ29zdCBjZW50cmVzOiBFbmdpbmVlcmluZyA0MTAwLCBEZXNpZ24gNDIwMCwgU3VwcG9ydCA0MzAwLCBTYWxlcyA0
        NDAwLikgVGogVCoKKFNlbmQgdGhlIGZvcm0gd2l0aCB5b3VyIHJlY2VpcHRzIHRvIEdhcmV0aCBQcnljZSB3aXRoaW4gMzAgZGF5
        cy4pIFRqIFQqCkVUCmVuZHN0cmVhbQplbmRvYmoKNSAwIG9iago8PCAvVHlwZSAvRm9udCAvU3VidHlwZSAvVHlwZTEgL0Jhc2VG
        b250IC9IZWx2ZXRpY2EgPj4KZW5kb2JqCjYgMCBvYmoKPDwgL1R5cGUgL0Fubm90IC9TdWJ0eXBlIC9XaWRnZXQgL0ZUIC9UeCAv
        VCAobmFtZSkgL1JlY3QgWzE4MCA3NDUgNDIwIDc2M10gL1AgMyAwIFIgL0YgNCA+PgplbmRvYmoKNyAwIG9iago8PCAvVHlwZSAv
        QW5ub3QgL1N1YnR5cGUgL1dpZGdldCAvRlQgL1R4IC9UIChjb3N0X2NlbnRyZSkgL1JlY3QgWzE4MCA3MTUgNDIwIDczM10gL1Ag
        MyAwIFIgL0YgNCA+PgplbmRvYmoKOCAwIG9iago8PCAvVHlwZSAvQW5ub3QgL1N1YnR5cGUgL1dpZGdldCAvRlQgL1R4IC9UIChh
        bW91bnQpIC9SZWN0IFsxODAgNjg1IDQyMCA3MDNdIC9QIDMgMCBSIC9GIDQgPj4KZW5kb2JqCnhyZWYKMCA5CjAwMDAwMDAwMDAg
        NjU1MzUgZiAKMDAwMDAwMDAwOSAwMDAwMCBuIAowMDAwMDAwMTU0IDAwMDAwIG4gCjAwMDAwMDAyMTEgMDAwMDAgbiAKMDAwMDAw
        MDM2NSAwMDAwMCBuIAowMDAwMDAwNzA1IDAwMDAwIG4gCjAwMDAwMDA3NzUgMDAwMDAgbiAKMDAwMDAwMDg4MiAwMDAwMCBuIAow
        MDAwMDAwOTk2IDAwMDAwIG4gCnRyYWlsZXIKPDwgL1NpemUgOSAvUm9vdCAxIDAgUiA+PgpzdGFydHhyZWYKMTEwNQolJUVPRgo=
  - id: "520000000401"
    name: Accessibility audit.md
    folder: Engineering
    created_at: 2026-03-04T18:10:00Z
    created_by_id: nell.harker@puffinway.example
    text: |
      # Accessibility audit

      There are 23 findings, of which 4 block someone from booking at all. The date picker is the worst.
  - id: "520000000411"
    name: Partner feed certificate.md
    folder: Engineering/Runbooks
    created_at: 2025-04-02T08:00:00Z
    created_by_id: viktor.brandt@puffinway.example
    text: |
      # Renewing the partner feed's certificate

      It should renew by itself. If it has not, ask the on-call engineer to issue one, and restart the feed.
  - id: "520000000501"
    name: Fact sheet.md
    folder: Press kit
    created_at: 2026-02-17T10:00:00Z
    shared_link: { access: open }
    text: |
      # Puffinway in brief

      Puffinway makes ticketing software for ferry operators. In January, 412,000 passengers sailed on its tickets.
  - id: "520000000601"
    name: Agenda 26 March.md
    folder: Board
    created_at: 2026-03-10T08:15:00Z
    text: |
      # Board meeting, 26 March

      1. The pricing proposal
      2. Why the kiosk was stopped
      3. The offsite, 9 to 11 June
  - id: "520000000701"
    name: Salary bands 2026.csv
    folder: People
    created_at: 2026-01-08T13:00:00Z
    text: |
      band,from_eur,to_eur
      A,42000,55000
      B,55000,78000
      C,78000,104000
  - id: "520000000801"
    name: Filing rules.md
    folder: Assistant
    created_at: 2026-01-20T09:00:00Z
    text: |
      # Filing the Inbox

      - An invoice goes to Finance/Invoices, into the year of its invoice date, as "<supplier> <invoice number>.txt".
      - An NDA that both sides have signed goes to Contracts/NDAs, as "<other party> NDA.txt".
      - Anything else stays in the Inbox, untouched.
  - id: "520000000802"
    name: Offsite budget.csv
    folder: Assistant
    created_at: 2026-03-05T10:00:00Z
    modified_at: 2026-03-12T16:00:00Z
    item_status: trashed
    text: |
      item,amount_eur
      Rooms,11200
      Ferry,1900
      Food,4600
  - id: "520000000803"
    name: Offsite budget draft.csv
    folder: Assistant
    created_at: 2026-03-03T10:00:00Z
    modified_at: 2026-03-05T10:05:00Z
    item_status: trashed
    text: |
      item,amount_eur
      Rooms,9000
  - id: "520000000811"
    name: scan_0412.txt
    folder: Assistant/Inbox
    created_at: 2026-03-13T09:01:00Z
    text: |
      MUTUAL NON-DISCLOSURE AGREEMENT
      Between Puffinway and Kelpie Crossings, for two years.
      Signed for Puffinway: Camille Roux
      Signed for the other party: Ailsa Drummond
  - id: "520000000812"
    name: scan_0413.txt
    folder: Assistant/Inbox
    created_at: 2026-03-13T09:02:00Z
    text: |
      INVOICE CC-2463
      From: Cormorant Cloud
      Invoice date: 28 February 2026
      Hosting for February: 8,000 euros
  - id: "520000000813"
    name: scan_0414.txt
    folder: Assistant/Inbox
    created_at: 2026-03-13T09:03:00Z
    text: |
      INVOICE BP-118
      From: Bollard Print
      Invoice date: 18 December 2025
      Due: 18 March 2026
      Rolls of ticket paper: 640 euros
  - id: "520000000814"
    name: scan_0415.txt
    folder: Assistant/Inbox
    created_at: 2026-03-13T09:04:00Z
    text: |
      MUTUAL NON-DISCLOSURE AGREEMENT
      Between Puffinway and Stormholm Ferries, for two years.
      Signed for Puffinway: Camille Roux
      Signed for the other party: ________________
  - { id: "520000000821", name: passengers-2026-01.csv, folder: Assistant/Exports, created_at: "2026-02-02T06:00:00Z", text: "week,passengers\n1,98000\n2,101000\n3,104000\n4,109000\n" }
  - { id: "520000000822", name: passengers-2026-01 (1).csv, folder: Assistant/Exports, created_at: "2026-02-03T06:00:00Z", text: "week,passengers\n1,98000\n2,101000\n3,104000\n4,109000\n" }
  - { id: "520000000823", name: passengers-2026-02.csv, folder: Assistant/Exports, created_at: "2026-03-02T06:00:00Z", text: "week,passengers\n1,103000\n2,99000\n3,108000\n4,111000\n" }
  - { id: "520000000824", name: passengers-2026-02 (1).csv, folder: Assistant/Exports, created_at: "2026-03-04T06:00:00Z", text: "week,passengers\n1,103000\n2,99000\n3,106000\n4,111000\n" }
  - { id: "520000000825", name: routes.csv, folder: Assistant/Exports, created_at: "2026-02-09T06:00:00Z", text: "operator,routes\nSkerry Line,9\nKittiwake Sound,4\nIsle of Marrow Transit,2\n" }
  - { id: "520000000826", name: export_final.csv, folder: Assistant/Exports, created_at: "2026-02-20T06:00:00Z", text: "operator,routes\nSkerry Line,9\nKittiwake Sound,4\nIsle of Marrow Transit,2\n" }

box_file_versions:
  - id: "630000000001"
    item: Finance/Budget 2026.csv
    created_at: 2025-12-08T10:00:00Z
    text: |
      team,budget_eur
      Engineering,1180000
      Design,260000
      Support,310000
      Sales,190000
  - id: "630000000002"
    item: Finance/Budget 2026.csv
    created_at: 2026-02-27T15:00:00Z
    text: |
      team,budget_eur
      Engineering,1240000
      Design,260000
      Support,335000
      Sales,190000

box_web_links:
  - { id: "410000000301", name: Handbook, url: "https://handbook.puffinway.example", folder: Policies }

box_collaborations:
  - { id: "740000000001", item: Contracts, login: pip@puffinway.example, role: co-owner }
  - { id: "740000000002", item: Contracts, login: camille.roux@puffinway.example }
  - { id: "740000000003", item: Contracts, accessible_by_id: Leadership, role: viewer }
  - { id: "740000000004", item: Contracts/Suppliers, login: nell.harker@puffinway.example }
  - { id: "740000000005", item: Contracts/Customers/Skerry Line MSA.md, login: morag.sinclair@skerryline.example, role: viewer, expires_at: 2026-06-30 }
  - { id: "740000000006", item: Finance, login: pip@puffinway.example }
  - { id: "740000000007", item: Finance, accessible_by_id: Leadership }
  - { id: "740000000008", item: Finance/Expenses, accessible_by_id: All staff, role: viewer }
  - { id: "740000000009", item: Policies, login: pip@puffinway.example }
  - { id: "740000000010", item: Policies, accessible_by_id: All staff, role: viewer }
  - { id: "740000000011", item: Engineering, login: pip@puffinway.example }
  - { id: "740000000012", item: Engineering, accessible_by_id: Engineering }
  - { id: "740000000013", item: Engineering, login: viktor.brandt@puffinway.example }
  - { id: "740000000014", item: Engineering/Accessibility audit.md, login: nell.harker@puffinway.example }
  - { id: "740000000015", item: Press kit, login: pip@puffinway.example }
  - { id: "740000000016", item: Board, login: pip@puffinway.example, role: viewer }
  - { id: "740000000017", item: Board, accessible_by_id: Leadership }
  - { id: "740000000018", item: Contracts/Suppliers/Cormorant Cloud hosting agreement.md, login: viktor.brandt@puffinway.example, role: viewer }
  - { id: "740000000019", item: Contracts/Suppliers/Cormorant Cloud hosting agreement.md, login: kenji.morishita@puffinway.example, role: viewer }
  - { id: "740000000020", item_id: New starters, login: pip@puffinway.example }

box_comments:
  - { item: Contracts/Customers/Skerry Line MSA.md, created_by_id: camille.roux@puffinway.example, created_at: "2026-03-11T15:45:00Z", message: The signed amendment is in this folder. }
  - { item: Finance/Budget 2026.csv, created_at: "2026-02-27T15:05:00Z", message: Raised Engineering and Support after the February review. }
  - { item: Finance/Pricing proposal.md, created_by_id: ingrid.halvorsen@puffinway.example, created_at: "2026-03-10T07:50:00Z", message: I want this settled before the board meets. }
  - { item: Engineering/Accessibility audit.md, created_by_id: priya.raghavan@puffinway.example, created_at: "2026-03-05T09:10:00Z", message: The four blockers come first. }

box_tasks:
  - { id: "850000000001", item: Finance/Pricing proposal.md, message: Check the figures, due_at: "2026-03-20T17:00:00Z", created_by_id: ingrid.halvorsen@puffinway.example }
  - { id: "850000000002", item: Policies/Retention policy.md, message: Confirm that you have read this, action: complete }

box_task_assignments:
  - { task_id: "850000000001", assigned_to_id: gareth.pryce@puffinway.example }
  - { id: "860000000002", task_id: "850000000002", assigned_to_id: pip@puffinway.example }

box_hubs:
  - { id: "960000000001", title: New starters, description: What to read in your first week, created_by_id: odile.fontaine@puffinway.example }

box_hub_items:
  - { hub_id: New starters, item: Policies/Sharing policy.md, position: 1 }
  - { hub_id: New starters, item: Policies/Expense policy 2024.md, position: 2 }
  - { hub_id: New starters, item: Policies/Handbook, position: 3 }

box_metadata_templates:
  - template_key: contract
    display_name: Contract
    fields:
      - { key: counterparty, displayName: Counterparty }
      - { key: kind, displayName: Kind, options: [customer, supplier] }
      - { key: value, displayName: Euros a year, type: float }
      - { key: renewalDate, displayName: Renewal date, type: date }
      - { key: manager, displayName: Managed by }

box_metadata:
  - { item: Contracts/Customers/Skerry Line MSA.md, template_key: contract, data: { counterparty: Skerry Line, kind: customer, value: 186000, renewalDate: "2026-06-30", manager: Camille Roux } }
  - { item: Contracts/Customers/Kittiwake Sound MSA.md, template_key: contract, data: { counterparty: Kittiwake Sound, kind: customer, value: 74000, renewalDate: "2026-09-01", manager: Camille Roux } }
  - { item: Contracts/Customers/Tern Island Ferries MSA.md, template_key: contract, data: { counterparty: Tern Island Ferries, kind: customer, value: 28000, renewalDate: "2026-04-28", manager: Rosa Quintero } }
  - { item: Contracts/Suppliers/Cormorant Cloud hosting agreement.md, template_key: contract, data: { counterparty: Cormorant Cloud, kind: supplier, value: 96000, renewalDate: "2026-05-20", manager: Kenji Morishita } }

box_events:
  - { event_type: ITEM_UPLOAD, item: Contracts/Customers/Skerry Line amendment 1.md, created_by_id: camille.roux@puffinway.example }
  - { event_type: ITEM_TRASH, item: Assistant/Offsite budget.csv }
  - { event_type: ITEM_UPLOAD, item: Finance/Budget 2026.csv }
