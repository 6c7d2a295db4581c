# The scaled form on one machine, for deploy/nginx.conf to stand in front of. See docs/hosting.md.
name: okiya

x-okiya: &okiya
  build: .
  init: true
  restart: unless-stopped
  environment:
    OKIYA_URL: ${OKIYA_URL:?the public address}
    OKIYA_SECRET_KEY: ${OKIYA_SECRET_KEY:?make one with openssl rand -hex 32}
    OKIYA_PROXY_COUNT: ${OKIYA_PROXY_COUNT:-1}
    DATABASE_URL: postgresql://okiya:${POSTGRES_PASSWORD:?make one with openssl rand -hex 32}@postgres/okiya
    REDIS_URL: redis://redis:6379/0
    EMAIL_URL: ${EMAIL_URL:-}
    OKIYA_MAIL_FROM: ${OKIYA_MAIL_FROM:-}
    OKIYA_PUSH_HOSTS: ${OKIYA_PUSH_HOSTS:-}
    OKIYA_API_RATE: ${OKIYA_API_RATE:-}
    OKIYA_LOG_LEVEL: ${OKIYA_LOG_LEVEL:-}
  volumes: ["data:/data"]
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_started }

x-web: &web
  <<: *okiya
  command: daphne -v 0 --bind 0.0.0.0 --port 8000 okiya_site.asgi:application

x-background: &background
  <<: *okiya
  healthcheck: { disable: true } # the image's own asks for a page; /readyz watches these

services:
  web-1:
    <<: *web
    ports: ["127.0.0.1:8000:8000"]
  web-2:
    <<: *web
    ports: ["127.0.0.1:8001:8000"]
  worker:
    <<: *background
    command: celery -A okiya_site worker -Q bots,sweep --concurrency 2
  slow-worker:
    <<: *background
    command: celery -A okiya_site worker -Q solver --concurrency 2
  mail-worker:
    <<: *background
    command: celery -A okiya_site worker -Q mail --concurrency 2
  beat:
    <<: *background
    command: celery -A okiya_site beat
  migrate:
    <<: *background
    command: okiya migrate
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: okiya
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U okiya
      interval: 5s
      start_period: 60s
  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", ""]

volumes:
  data:
  postgres:
