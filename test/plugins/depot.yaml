# A made-up API, model-written, in the several styles that real documents have.
openapi: 3.0.3
info: { title: 'The "Depot" API */ ${x}', version: "1" }
servers:
  - url: http://localhost:3000/v2
  - url: https://{region}.depot.example/v2/
    variables: { region: { default: eu } }
paths:
  /crates/:
    get:
      operationId: listCrates
      parameters:
        - { name: limit, in: query, schema: { type: integer } }
        - { name: cursor, in: query, schema: { type: string } }
        - { name: state, in: query, schema: { type: string } }
        - { name: q, in: query, schema: { type: string } }
      responses:
        200:
          description: A page
          content:
            application/json:
              schema:
                properties:
                  data: { type: array, items: { $ref: "#/components/schemas/Crate" } }
                  meta: { properties: { total: { type: integer }, next_cursor: { type: string, nullable: true } } }
    post:
      operationId: createCrate
      requestBody: &newCrate
        content: { application/json: { schema: { $ref: "#/components/schemas/NewCrate" } } }
      responses: { "201": { $ref: "#/components/responses/Crate" } }
  /crates/{crateId}:
    get: { operationId: getCrate, responses: { "200": { $ref: "#/components/responses/Crate" } } }
    put:
      operationId: replaceCrate
      requestBody: *newCrate
      responses: { "200": { $ref: "#/components/responses/Crate" } }
    patch:
      requestBody: *newCrate
      responses: { "200": { $ref: "#/components/responses/Crate" } }
    delete: { operationId: deleteCrate, responses: { "204": { description: Gone } } }
  /crates/overdue:
    get:
      operationId: listOverdue
      responses:
        "200":
          content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Crate" } } } }
  /crates/{crateId}/ship:
    post:
      operationId: shipCrate
      requestBody: *newCrate
      responses: { "200": { $ref: "#/components/responses/Crate" } }
  /crates/{id}/notes:
    get:
      operationId: listNotes
      responses:
        "200":
          content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Note" } } } }
    post:
      operationId: addNote
      requestBody: &note
        content: { application/json: { schema: { properties: { note: { $ref: "#/components/schemas/Note" } } } } }
      responses: { "201": *note }
  /notes/{id}:
    get: { operationId: getNote, responses: { "200": *note } }
    delete:
      operationId: deleteNote
      responses:
        "200":
          content:
            application/json: { schema: { properties: { id: { type: string }, deleted: { type: boolean } } } }
components:
  securitySchemes: { key: { type: apiKey, in: header, name: X-Depot-Key } }
  responses:
    Crate: { description: One, content: { application/json: { schema: { $ref: "#/components/schemas/Crate" } } } }
  schemas:
    NewCrate:
      type: object
      required: [label]
      properties:
        label: { type: string, minLength: 2, maxLength: 40 }
        state: { type: string, enum: [open, sealed], default: open }
        weight-kg: { anyOf: [{ type: number, minimum: 0 }, { type: "null" }] }
        due: { type: string, format: date }
        tags: { type: array, items: { type: string } }
        extra: { oneOf: [{ type: string }, { type: array, items: { type: boolean } }] }
        code: { type: string, writeOnly: true }
    Crate:
      allOf:
        - $ref: "#/components/schemas/NewCrate"
        - required: [id]
          properties:
            id: { type: integer, readOnly: true }
            createdAt: { type: string, format: date-time }
            inside: { $ref: "#/components/schemas/Crate" }
    Note:
      required: [text]
      properties:
        id: { type: string, format: uuid, readOnly: true }
        text: { type: string }
