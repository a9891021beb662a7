_description: Three items to start from
_defaultUser: agent
api_users:
  - { id: agent, name: Agent, email: agent@example.com, token: SERVICE_NAME-agent-token }
  - { id: colleague, name: Colleague, email: colleague@example.com, token: SERVICE_NAME-colleague-token }
items:
  - { id: item_notebook, name: Notebook, created_by: colleague }
  - { id: item_pencil, name: Pencil, created_by: colleague }
  - { id: item_ruler, name: Ruler, created_by: agent }
