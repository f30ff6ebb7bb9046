# WORKSPACE=/path/to/project REDIS_PASSWORD=$(openssl rand -hex 24) docker compose up
services:
  shellgate:
    build: .
    restart: unless-stopped
    ports:
      - 127.0.0.1:7300:7300
    environment:
      SHELLGATE_STORE: redis
      SHELLGATE_REDIS_URL: redis://:${REDIS_PASSWORD:?Set REDIS_PASSWORD}@redis:6379
      SHELLGATE_STORE_KEY:
      SHELLGATE_PUBLIC_URL:
      SHELLGATE_AGENT_TOKEN:
      SHELLGATE_APPROVER_TOKEN:
      SHELLGATE_LLM_PROVIDER:
      SHELLGATE_LLM_MODEL:
      SHELLGATE_LLM_BASE_URL:
      SHELLGATE_LLM_API_KEY:
      SHELLGATE_WEBHOOK_URL:
      SHELLGATE_WEBHOOK_SECRET:
    volumes:
      - state:/state
      - ${WORKSPACE:?Set WORKSPACE to the folder that agents work in}:/workspace
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    depends_on:
      redis:
        condition: service_healthy

  redis:
    image: redis:7-alpine
    restart: unless-stopped
    # Approvals live here, so it keeps every key, and a command that reaches it has no password.
    command: [redis-server, --appendonly, "yes", --maxmemory-policy, noeviction, --requirepass, "${REDIS_PASSWORD}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    volumes:
      - redis:/data
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 2s
      retries: 15

volumes:
  state:
  redis:
