# Tablée on PostgreSQL, behind Caddy, which gets the certificate:
#   DOMAIN=games.example.org DATABASE_PASSWORD=… docker compose up --detach
# The password goes into a URL, so keep to letters and digits.
services:
  tablee:
    build: .
    restart: unless-stopped
    init: true
    stop_grace_period: 20s
    environment:
      TABLEE_PUBLIC_URL: https://${DOMAIN:?}
      TABLEE_DATABASE: postgresql://tablee:${DATABASE_PASSWORD:?}@postgres/tablee
      TABLEE_TRUSTED_PROXY: 172.30.0.0/24,fd7a:b1ee::/64
    volumes: [tablee:/data]
    depends_on:
      postgres: { condition: service_healthy }

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: tablee
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username tablee
      interval: 5s

  caddy:
    image: caddy:2
    restart: unless-stopped
    command: caddy reverse-proxy --from ${DOMAIN:?} --to tablee:8000
    ports: ["80:80", "443:443"]
    volumes: [caddy:/data]

networks:
  default:
    # Without it, Docker relays IPv6 visitors itself, and they all seem to have one address.
    # Keeping their own needs Docker Engine 27 or later.
    enable_ipv6: true
    ipam:
      config: [{ subnet: 172.30.0.0/24 }, { subnet: "fd7a:b1ee::/64" }]

volumes:
  caddy:
  postgres:
  tablee:
