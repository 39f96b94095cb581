# A public installation: HTTPS proxy, web server, workers, PostgreSQL and Redis.
# Put DOMAIN and POSTGRES_PASSWORD in a file .env, then: docker compose up --detach --build
name: keyjury

x-service: &service
  restart: unless-stopped
  logging: # Docker's default keeps every line for ever
    driver: json-file
    options: { max-size: 10m, max-file: "5" }

x-keyjury: &keyjury
  <<: *service
  build: .
  init: true
  env_file: .env # mail, OpenID Connect and any other setting
  environment:
    DATABASE_URL: postgresql://keyjury:${POSTGRES_PASSWORD:?set it in .env}@database/keyjury
    KEYJURY_QUEUE_URL: redis://queue/0
    KEYJURY_PUBLIC_URL: https://${DOMAIN:?set it in .env}
    KEYJURY_TRUSTED_PROXY: "*" # only the proxy can reach the web server

services:
  proxy:
    <<: *service
    image: caddy:2
    command: caddy reverse-proxy --from ${DOMAIN} --to web:8000
    ports: ["80:80", "443:443"]
    volumes: ["certificates:/data"]
    depends_on: [web]

  web:
    <<: *keyjury
    command: serve --host 0.0.0.0 --no-worker
    volumes:
      - data:/data # the secret key, and the backups made before upgrades
      - cache:/data/cache
    healthcheck:
      test: ["CMD", "python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      start_period: 10m # a large database is backed up before it is migrated
    depends_on:
      database: { condition: service_healthy }
      queue: { condition: service_started }

  worker:
    <<: *keyjury
    command: worker
    volumes: ["cache:/data/cache"]
    depends_on:
      web: { condition: service_healthy } # so that the web server is the one that migrates

  database:
    <<: *service
    image: postgres:15
    shm_size: 256mb # parallel queries outgrow Docker's 64 MB
    environment:
      POSTGRES_USER: keyjury
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "keyjury"]
      interval: 5s

  queue:
    <<: *service
    image: redis:7
    command: ["redis-server", "--save", ""] # it only calls workers; the jobs are in the database

volumes:
  cache: # downloaded models, and the paid answers of `llm`
  certificates:
  data:
  database:
