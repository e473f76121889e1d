# One node on PostgreSQL, with its witness in a second server. See docs/container.md.
name: memory-ledger

x-postgres: &postgres
  image: postgres:17
  restart: unless-stopped
  healthcheck:
    # Over TCP, since the server that sets the database up listens on its socket alone.
    test: [CMD, pg_isready, --host=127.0.0.1]
    interval: 2s
    retries: 60

services:
  ledger:
    image: memory-ledger
    pull_policy: never
    command: [serve, --host=0.0.0.0, "--witness=jdbc:postgresql://witness/witness"]
    environment:
      SPRING_DATASOURCE_URL: jdbc:postgresql://database/ledger
      SPRING_DATASOURCE_USERNAME: ledger
      SPRING_DATASOURCE_PASSWORD: ${LEDGER_DATABASE_PASSWORD:?choose a password for the database}
      LEDGER_WITNESS_USERNAME: witness
      LEDGER_WITNESS_PASSWORD: ${LEDGER_WITNESS_PASSWORD:?choose another password for the witness}
    ports: ["127.0.0.1:8420:8420"]
    volumes: ["ledger:/data"]
    # The embedding model's native libraries are unpacked there.
    tmpfs: ["/tmp:exec,mode=1777"]
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    stop_grace_period: 1m
    depends_on:
      database: {condition: service_healthy}
      witness: {condition: service_healthy}

  database:
    <<: *postgres
    # An erasure has the recycled segments of the write-ahead log overwritten, so keep none.
    command: [postgres, -c, wal_recycle=off]
    environment:
      POSTGRES_USER: ledger
      POSTGRES_PASSWORD: ${LEDGER_DATABASE_PASSWORD}
    volumes: ["database:/var/lib/postgresql/data"]

  witness:
    <<: *postgres
    environment:
      POSTGRES_USER: witness
      POSTGRES_PASSWORD: ${LEDGER_WITNESS_PASSWORD}
    volumes: ["witness:/var/lib/postgresql/data"]

volumes:
  ledger:
  database:
  witness:
