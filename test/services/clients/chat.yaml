name: Chat SDK
clock: 2026-03-16T09:00:00Z
strictWire: true
tests:
  - id: slack
    templates: [slack_default]
    prompt: Serve whoever uses the app.
    script:
      - { as: U02INGRIDHA, action: say, with: { channel: "#general", text: "<@U01AGENBOT9> ship it" } }
      - as: U02INGRIDHA
        when: { entity: messages, where: { visible_text: { contains: Deploy? } } }
        action: click
        with: { label: Go }
    assertions:
      - { diff_type: added, entity: messages, where: { visible_text: Looking into it } }
      - { diff_type: added, entity: messages, where: { visible_text: Deployed } }
  - id: linear
    templates: [linear_default]
    prompt: Serve whoever uses the agent.
    script:
      - { as: 05e20000-0000-4000-8000-000000000002, action: mention, with: { issue: ENG-2, text: have a look } }
      - as: 05e20000-0000-4000-8000-000000000002
        when: { diff_type: added, entity: agent_activities, where: { type: response } }
        action: prompt
        with: { text: thanks }
    assertions:
      - { diff_type: added, entity: agent_activities, where: { type: response, visible_text: Looking into it } }
      - { diff_type: added, entity: agent_activities, where: { type: response, visible_text: You said thanks } }
