name: Expenses bot
templates: [slack_default]
clock: 2026-03-16T09:00:00Z
strictWire: true
closed_world: true
tests:
  - id: whole-day
    prompt: Serve whoever uses the app.
    script:
      - { as: U02INGRIDHA, action: command, with: { command: /expense, channel: "#general" } }
      - as: U02INGRIDHA
        when: { diff_type: added, entity: views, where: { type: modal } }
        action: submit
        with: { values: { Amount: lots } }
      - as: U02INGRIDHA
        when: { entity: views, where: { visible_text: { contains: Give a number } } }
        action: submit
        with: { values: { Amount: 12 } }
      - as: U02PRIYARAG
        when: { entity: messages, where: { visible_text: { contains: asks for 12 } } }
        action: click
        with: { label: Approve, ts: "{{row.message_id}}" }
      - { as: U02PRIYARAG, action: open_home }
      - { as: U02PRIYARAG, action: start_thread, with: { channel: "#general" } }
      - as: U02PRIYARAG
        when: { diff_type: added, entity: assistant_threads }
        action: say
        with: { text: What is the limit? }
    assertions:
      - {
          diff_type: added,
          entity: ephemeral_messages,
          where: { recipient_id: U02INGRIDHA, visible_text: Opening the form },
        }
      - { diff_type: added, entity: views, where: { user_id: U02INGRIDHA, visible_text: { contains: New expense } } }
      - { call: acknowledge, arguments: { response_action: errors }, expected_count: 1 }
      - {
          diff_type: added,
          entity: messages,
          where: { visible_text: "@Priya Raghavan approved 12" },
          expected_count: 1,
        }
      - {
          diff_type: added,
          entity: views,
          where: { type: home, user_id: U02PRIYARAG, visible_text: Nothing to approve },
        }
      - { diff_type: added, entity: messages, where: { visible_text: Ask me about expenses } }
      - { diff_type: added, entity: assistant_threads, where: { title: What is the limit?, status: "" } }
      - { diff_type: added, entity: messages, where: { visible_text: The limit is 500 in C01GENERAL99 } }
      - { call: chat.stopStream }
