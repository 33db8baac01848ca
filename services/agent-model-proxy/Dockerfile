# From the repository's root: docker build -f services/agent-model-proxy/Dockerfile -t agent-model-proxy .
FROM node:24-slim AS build
WORKDIR /source
COPY . .
RUN npm run build && npm pack --ignore-scripts --pack-destination /tmp \
  && npm install --global --prefix /opt/open-autonomy /tmp/open-autonomy-*.tgz

FROM node:24-slim
COPY --from=build /opt/open-autonomy /opt/open-autonomy
RUN install -d -o node -g node /data
USER node
WORKDIR /data
VOLUME /data
ENV PATH=/opt/open-autonomy/bin:$PATH HOST=0.0.0.0 PORT=8787 DATABASE_URL=file:/data/ledger.db
EXPOSE 8787
HEALTHCHECK CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/healthz`).then((reply) => process.exit(reply.ok ? 0 : 1))"]
CMD ["open-autonomy", "proxy", "serve"]
