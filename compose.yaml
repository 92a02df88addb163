# Dealer behind Caddy, which gets and renews its certificate. See docs/hosts/going-online.md.
name: dealer

x-service: &service
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  cap_drop: [ALL]
  logging:
    driver: local
    options: {max-size: 10m, max-file: "5"}
  ulimits:
    # Each open page keeps a connection to Caddy, and Caddy one to Dealer.
    nofile: {soft: 65536, hard: 65536}

services:
  dealer:
    <<: *service
    build: .
    init: true
    # Dealer gives the work under way 30 seconds.
    stop_grace_period: 40s
    env_file: .env
    environment:
      DEALER_PUBLIC_URL: https://${DEALER_DOMAIN:?Copy .env.example to .env, and put your domain name in it}
      DEALER_PROXIES: "1"
    volumes:
      - data:/data

  caddy:
    <<: *service
    image: caddy:2
    user: "10002:10002"
    cap_add: [NET_BIND_SERVICE]
    depends_on:
      dealer: {condition: service_healthy}
    environment:
      DEALER_DOMAIN: ${DEALER_DOMAIN:-}
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  data:
  certificates:
