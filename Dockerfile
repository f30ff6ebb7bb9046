FROM node:24-bookworm-slim AS build
WORKDIR /source
COPY . .
RUN npm pack --pack-destination /tmp \
  && npm install --global --prefix /opt/shellgate /tmp/shellgate-*.tgz

FROM node:24-bookworm-slim
RUN apt-get update \
  && apt-get install --yes --no-install-recommends bubblewrap ca-certificates curl git procps tini \
  && rm -rf /var/lib/apt/lists/* \
  && install --directory --owner node --group node --mode 700 /state \
  && install --directory --owner node --group node /workspace
COPY --from=build /opt/shellgate /opt/shellgate
ENV PATH=/opt/shellgate/bin:$PATH SHELLGATE_HOME=/state
USER node
WORKDIR /workspace
VOLUME /state
EXPOSE 7300
HEALTHCHECK --interval=15s --timeout=3s CMD ["curl", "--fail", "--silent", "http://127.0.0.1:7300/healthz"]
# tini reaps the processes that commands leave behind.
ENTRYPOINT ["tini", "--", "shellgate"]
CMD ["serve", "--host", "0.0.0.0", "--workspace", "/workspace"]
