# docs/deploying.md says what to put in deploy/.env.
name: agent-poker-league

x-league: &league
  build: {context: .., dockerfile: deploy/Dockerfile}
  init: true
  restart: unless-stopped
  env_file: .env
  environment:
    DATABASE_URL: postgres://league:${POSTGRES_PASSWORD:?Set it in deploy/.env}@postgres/league
    REDIS_URL: redis://redis:6379/0
  volumes: [league:/data]
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_started}

services:
  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      LEAGUE_URL: ${LEAGUE_URL:?Set it in deploy/.env}
    volumes: [./Caddyfile:/etc/caddy/Caddyfile:ro, certificates:/data]
  web:
    <<: *league
    command: up --no-worker --no-show --host 0.0.0.0
    deploy: {replicas: 2}
  table:
    <<: *league
    command: worker --queues table --beat
  solve:
    <<: *league
    command: worker --queues solve house
  media:
    <<: *league
    command: worker --queues media --threads 2
    shm_size: 512m
  postgres:
    image: postgres:15
    restart: unless-stopped
    command: postgres -N 300
    environment:
      POSTGRES_USER: league
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck: {test: pg_isready -h 127.0.0.1 -U league, interval: 5s}
  redis:
    image: redis:7
    restart: unless-stopped
    command: redis-server --save ""

volumes:
  certificates:
  league:
  postgres:
