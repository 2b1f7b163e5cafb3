# docker build -t wend .
# docker run -d --name wend -p 7470:7470 -v wend:/var/lib/wend wend
ARG BASE=debian:12-slim

FROM ${BASE} AS build
WORKDIR /src
COPY packages.txt .
RUN apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
      $(awk '!/^#/ && $2 == "build" { print $1 }' packages.txt)
COPY . .
RUN cmake --preset release -DWEND_TESTS=OFF \
    && cmake --build --preset release -j "$(nproc)" \
    && strip build/bin/wend-server build/bin/wend
# The packages of the libraries that the programs load, so that no second list can go stale.
RUN objdump -p build/bin/wend-server build/bin/wend | awk '$1 == "NEEDED" { print "*/" $2 }' \
    | xargs dpkg-query -S | cut -d: -f1 | sort -u >runtime-packages.txt

FROM ${BASE}
COPY --from=build /src/runtime-packages.txt /usr/local/share/wend/
RUN apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
      curl $(cat /usr/local/share/wend/runtime-packages.txt) \
    && rm -rf /var/lib/apt/lists/* /var/cache/apt/archives/*.deb \
    && groupadd --gid 10001 wend \
    && useradd --uid 10001 --gid wend --home-dir /var/lib/wend --shell /usr/sbin/nologin wend \
    && install -d -o wend -g wend -m 700 /var/lib/wend
COPY --from=build /src/build/bin/wend-server /src/build/bin/wend /usr/local/bin/

# On these addresses calls need a token. Unless given one, the server makes /var/lib/wend/token.
ENV WEND_LISTEN=0.0.0.0:7470 WEND_HTTP_LISTEN=0.0.0.0:7471 WEND_STATE_DIR=/var/lib/wend
USER 10001:10001
VOLUME /var/lib/wend
EXPOSE 7470 7471
HEALTHCHECK --interval=10s --timeout=3s --start-period=60s \
  CMD curl -fsS --noproxy '*' "http://127.0.0.1:${WEND_HTTP_LISTEN##*:}/readyz"
ENTRYPOINT ["wend-server"]
