# Soundstage, its Postgres, and an agent that can reach nothing else. See docs/deployment.md.
name: soundstage

x-soundstage: &soundstage
  image: soundstage
  pull_policy: never
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: soundstage
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it to a long random word of letters and digits}
    volumes: [postgres:/var/lib/postgresql/data]
    networks: [database]
    healthcheck:
      # Over TCP, which stays closed while the image is still setting the database up.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=soundstage]
      interval: 2s
      retries: 60
    restart: unless-stopped

  soundstage:
    <<: *soundstage
    build: .
    environment:
      SOUNDSTAGE_API_KEY: &key ${SOUNDSTAGE_API_KEY:?set it to a long random word}
      DATABASE_URL: postgresql://soundstage:${POSTGRES_PASSWORD}@postgres/soundstage
      SOUNDSTAGE_EGRESS: deny
      SOUNDSTAGE_ALLOW_HOST: ${SOUNDSTAGE_ALLOW_HOST:-}
    ports: ["127.0.0.1:8000:8000", "127.0.0.1:8080:8080"]
    volumes: [ca:/var/lib/soundstage]
    networks: [default, database, sandbox]
    depends_on:
      postgres: { condition: service_healthy }
    stop_grace_period: 30s
    restart: unless-stopped

  # Holds the key so that the agent need not: makes an environment, writes its capture script, and exits.
  environment:
    <<: *soundstage
    profiles: [agent]
    entrypoint: [sh, -ec]
    command:
      - |
        soundstage env create --json >/tmp/environment.json
        id=$$(node -p 'require("/tmp/environment.json").environmentId')
        curl -fsS --noproxy '*' -H "X-API-Key: $$SOUNDSTAGE_API_KEY" -o /capture/capture.sh \
          "$$SOUNDSTAGE_BASE_URL/api/platform/env/$$id/capture?format=sh"
        echo "Made the environment $$id"
    environment:
      SOUNDSTAGE_API_KEY: *key
      SOUNDSTAGE_BASE_URL: http://soundstage:8000
      SOUNDSTAGE_TEMPLATE: ${SOUNDSTAGE_TEMPLATE:-slack_default,linear_default}
    volumes: [capture:/capture]
    healthcheck: { disable: true }
    depends_on:
      soundstage: { condition: service_healthy }

  agent:
    # Put your own here. It needs sh, awk, sed, grep and coreutils or BusyBox.
    image: ${AGENT_IMAGE:-buildpack-deps:bookworm-curl}
    profiles: [agent]
    entrypoint: [sh, -c, '. /capture/capture.sh && exec "$$@"', sh]
    command: [curl, -sS, "https://slack.com/api/chat.postMessage", -d, channel=C01GENERAL99, -d, text=Hello]
    volumes: ["capture:/capture:ro"]
    networks: [sandbox]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    depends_on:
      environment: { condition: service_completed_successfully }

networks:
  # With no route out, a client that ignores the proxy fails instead of reaching the real host.
  sandbox: { internal: true }
  database: { internal: true }

volumes:
  postgres:
  ca:
  capture:
