# A server, its work queue and workers. docs/install.md says how to start them.
name: formic

x-confined: &confined
  read_only: true
  cap_drop: [ALL]
  restart: unless-stopped
  logging:
    driver: local  # Which, unlike the default, rotates its files.

x-formic: &formic
  <<: *confined
  build:
    context: ..
    dockerfile: docker/Dockerfile
    target: formic
  init: true
  tmpfs: [/tmp]
  stop_grace_period: 30s
  depends_on: [nats]
  security_opt:
    - no-new-privileges=true
    # The sandbox needs no capability, but it does need these three.
    - seccomp=seccomp.json    # Docker's own filter refuses new namespaces.
    - apparmor=unconfined     # Docker's own profile refuses every mount.
    - systempaths=unconfined  # While parts of /proc are covered, the kernel mounts no new one.

x-nats: &nats nats://formic:${NATS_PASSWORD:?put a random one in docker/.env}@nats:4222
x-token: &token ${FORMIC_WORKER_TOKEN:?put a random one in docker/.env}

services:
  server:
    <<: *formic
    environment:
      FORMIC_NATS: *nats
      FORMIC_WORKER_TOKEN: *token
    ports:
      - ${FORMIC_PUBLISH:-127.0.0.1:8080}:8080
    volumes:
      - data:/var/lib/formic
      - ./contest:/etc/formic:ro
    networks: [default, inside]

  worker:
    <<: *formic
    command: worker ${FORMIC_JOBS:+--jobs ${FORMIC_JOBS}}
    environment:
      FORMIC_NATS: *nats
      FORMIC_SERVER: http://server:8080
      FORMIC_TOKEN: *token
    healthcheck:
      disable: true  # A worker listens on no port.
    networks: [inside]

  nats:
    <<: *confined
    build:
      context: ..
      dockerfile: docker/Dockerfile
      target: nats
    environment:
      # In quotes, or NATS would read one that starts with a digit as a number.
      NATS_PASSWORD: '"${NATS_PASSWORD}"'
    security_opt: [no-new-privileges=true]
    volumes:
      - queue:/var/lib/jetstream
    networks: [inside]

networks:
  inside:
    internal: true

volumes:
  data:
  queue:
