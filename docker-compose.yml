# A team server. docs/deployment.md explains it.
name: compressweb

x-compressweb: &compressweb
  build: .
  init: true
  restart: unless-stopped
  environment:
    COMPRESSWEB_URL: ${COMPRESSWEB_URL:-http://localhost:8000}
    DATABASE_URL: postgres://compressweb@postgres/compressweb
    PGPASSWORD: ${POSTGRES_PASSWORD:?put a long random POSTGRES_PASSWORD in .env}
    REDIS_URL: redis://redis:6379/0
  volumes:
    - files:/data
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

services:
  web:
    <<: *compressweb
    command: [compressweb, serve, --host, 0.0.0.0, --port, "8000", --no-worker, --no-link]
    ports:
      - ${COMPRESSWEB_BIND:-127.0.0.1}:8000:8000
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:8000/health/")
      interval: 10s
      start_period: 30s

  worker:
    <<: *compressweb
    command: [compressweb, worker]
    healthcheck:
      test: [CMD-SHELL, 'find "$$COMPRESSWEB_HOME/workers" -name "long@$$(uname -n)" -mmin -1 | grep -q .']
      interval: 30s
      start_period: 30s

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: compressweb
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put a long random POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, compressweb]
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    # It needs no volume: a message holds only a job's id, and a lost one is sent again.
    command: [redis-server, --save, "", --appendonly, "no"]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  database:
  files:
