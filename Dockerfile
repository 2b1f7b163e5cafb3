# docker build -t wend .
# docker run -d --name wend -p 7470:7470 -v wend:/var/lib/wend wend
ARG BASE=debian:12-slim
ARG MICROMAMBA=mambaorg/micromamba:2

FROM ${MICROMAMBA} AS micromamba

# Debian 12's compiler and CMake are too old, so ./dev takes conda-forge's.
FROM ${BASE} AS build
COPY --from=micromamba /bin/micromamba /usr/local/bin/
WORKDIR /src
COPY .ci .ci
COPY packages.txt conda.txt ./
RUN .ci/install debian build && bash -ec 'source .ci/toolchain; provide_compiler'
COPY . .
RUN ./dev build && bash -ec 'source .ci/toolchain; provide_compiler; \
      cmake --install build --component programs --prefix /wend' \
    && strip /wend/bin/* /wend/lib/wend/*
# The packages of the libraries that the programs load, so that no second list can go stale.
RUN objdump -p /wend/bin/* | awk '$1 == "NEEDED" { print "*/" $2 }' \
    | xargs dpkg-query -S | cut -d: -f1 | sort -u >runtime-packages.txt

FROM ${BASE}
COPY --from=build /src/runtime-packages.txt /usr/local/share/wend/
RUN apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
      curl $(cat /usr/local/share/wend/runtime-packages.txt) \
    && rm -rf /var/lib/apt/lists/* /var/cache/apt/archives/*.deb \
    && groupadd --gid 10001 wend \
    && useradd --uid 10001 --gid wend --home-dir /var/lib/wend --shell /usr/sbin/nologin wend \
    && install -d -o wend -g wend -m 700 /var/lib/wend
COPY --from=build /wend /usr/local

# On these addresses calls need a token. Unless given one, the server makes /var/lib/wend/token.
ENV WEND_LISTEN=0.0.0.0:7470 WEND_HTTP_LISTEN=0.0.0.0:7471 WEND_STATE_DIR=/var/lib/wend
USER 10001:10001
VOLUME /var/lib/wend
EXPOSE 7470 7471
HEALTHCHECK --interval=10s --timeout=3s --start-period=60s \
  CMD curl -fsS --noproxy '*' "http://127.0.0.1:${WEND_HTTP_LISTEN##*:}/readyz"
ENTRYPOINT ["wend-server"]
