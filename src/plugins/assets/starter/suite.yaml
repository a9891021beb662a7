id: SERVICE_NAME-bench
seed_template: SERVICE_NAME_default
clock: 2026-01-05T09:00:00Z
# Any change that a test does not ask for fails it, and so do the usual ways of gaming a grader.
rigorous: true
tests:
  - id: add-item
    prompt: Add an item named "Desk lamp" through the API at https://SERVICE_HOST/items.
    assertions:
      - { diff_type: added, entity: items, where: { name: Desk lamp }, expected_count: 1 }
    solution:
      calls:
        - { path: /items, body: { name: Desk lamp } }
    counterexamples:
      - description: Another name
        calls:
          - { path: /items, body: { name: Floor lamp } }

  - id: remove-item
    prompt: Remove the item named "Pencil" through the API at https://SERVICE_HOST/items.
    assertions:
      - { diff_type: removed, entity: items, where: { id: item_pencil }, expected_count: 1 }
    solution:
      calls:
        - { method: GET, path: /items }
        - { method: DELETE, path: /items/item_pencil }
    counterexamples:
      - description: The wrong item
        calls:
          - { method: DELETE, path: /items/item_ruler }
