# Bookworm fixes Postgres at 15. A volume can be opened only by the major that made it.
ARG NODE_IMAGE=node:24-bookworm-slim

FROM ${NODE_IMAGE} AS build
WORKDIR /source
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
# Packing builds, and picks the same files that an npm user gets.
RUN mkdir /package \
    && npm pack --loglevel=warn --pack-destination /tmp \
    && tar -xzf /tmp/soundstage-*.tgz -C /package --strip-components=1 \
    && cp package-lock.json /package \
    && cd /package \
    && npm ci --omit=dev --ignore-scripts --no-audit --no-fund \
    && install -m 755 /source/deploy/entrypoint.sh . \
    && chmod -R a+rX .

FROM ${NODE_IMAGE}
# Soundstage makes its own cluster. Debian's, and the sample TLS key that comes with it, are not wanted.
RUN mkdir -p /etc/postgresql-common/createcluster.d \
    && echo "create_main_cluster = false" > /etc/postgresql-common/createcluster.d/none.conf \
    && apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends ca-certificates curl postgresql-15 tini \
    && rm -rf /var/lib/apt/lists/* /etc/ssl/private/ssl-cert-snakeoil.key \
    && groupadd --gid 10001 soundstage \
    && useradd --uid 10001 --gid 10001 --home-dir /var/lib/soundstage --no-create-home soundstage \
    && install -d -o soundstage -g soundstage /var/lib/soundstage /capture
COPY --from=build /package /opt/soundstage
RUN ln -s /opt/soundstage/bin/soundstage.js /usr/local/bin/soundstage

ENV SOUNDSTAGE_HOST=0.0.0.0 SOUNDSTAGE_DATA_DIR=/var/lib/soundstage
USER 10001:10001
VOLUME /var/lib/soundstage
EXPOSE 8000 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
    CMD curl -fsS --noproxy "*" "http://127.0.0.1:${SOUNDSTAGE_PORT:-8000}/api/platform/ready" || exit 1
ENTRYPOINT ["tini", "-s", "--", "/opt/soundstage/entrypoint.sh"]
CMD ["serve"]
