# From the top of the checkout: docker build -f deploy/Dockerfile -t shotline .
FROM python:3.12-slim AS build
COPY . /source
RUN python -m venv /opt/shotline && /opt/shotline/bin/pip install --no-cache-dir /source

FROM python:3.12-slim
COPY --from=build /opt/shotline /opt/shotline
COPY deploy/shotline.toml /etc/shotline/shotline.toml
RUN useradd --uid 10001 --create-home shotline \
    && install -d -o shotline -g shotline -m 700 /var/lib/shotline /var/cache/shotline \
        /etc/shotline/keys /home/shotline/sender /home/shotline/reader
ENV PATH=/opt/shotline/bin:$PATH NUMBA_CACHE_DIR=/var/cache/shotline
USER 10001
WORKDIR /home/shotline
RUN shotline compile
# numba reads its cache only from a folder that it can write to, so that is a volume too.
VOLUME /var/lib/shotline /var/cache/shotline
ENTRYPOINT ["shotline"]
CMD ["serve", "--config", "/etc/shotline/shotline.toml"]
