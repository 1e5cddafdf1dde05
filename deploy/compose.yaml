# A daemon, a simulated instrument and a subscriber: docker compose -f deploy/compose.yaml up --build
# The containers do not share a loopback address, so each client has a key. No port is published.
name: shotline

x-shotline: &shotline
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  keys:
    <<: *shotline
    entrypoint: [sh, -ec]
    command:
      - |
        test -e sender/key || shotline keys /etc/shotline/keys simulator --may send --out sender/key
        test -e reader/key || shotline keys /etc/shotline/keys watch --may read --out reader/key
    volumes:
      - keys:/etc/shotline/keys
      - sender:/home/shotline/sender
      - reader:/home/shotline/reader

  daemon:
    <<: *shotline
    environment:
      SHOTLINE_LISTEN: 0.0.0.0:5570
      SHOTLINE_KEYS: /etc/shotline/keys
    volumes:
      - journal:/var/lib/shotline
      - keys:/etc/shotline/keys:ro
      - reader:/home/shotline/reader:ro
    healthcheck:
      test: [CMD, shotline, --key, reader/key, status]
      interval: 15s
      start_period: 10m
    restart: unless-stopped
    depends_on:
      keys: {condition: service_completed_successfully}

  simulator:
    <<: *shotline
    command: [simulate, olivine, --daemon, "daemon:5570"]
    environment:
      SHOTLINE_KEY: sender/key
    volumes:
      - sender:/home/shotline/sender:ro
    depends_on:
      daemon: {condition: service_healthy}

  watch:
    <<: *shotline
    command: [watch, --daemon, "daemon:5570"]
    environment:
      SHOTLINE_KEY: reader/key
    volumes:
      - reader:/home/shotline/reader:ro
    depends_on:
      daemon: {condition: service_healthy}

volumes:
  journal:
  keys:
  sender:
  reader:
