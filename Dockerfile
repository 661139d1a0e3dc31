FROM python:3.11-slim

# The site's dependencies, with the postgres and push extras.
COPY locks/image.txt /tmp/image.txt
RUN pip install --no-cache-dir --require-hashes --requirement /tmp/image.txt
COPY pyproject.toml README.md LICENSE /tmp/tablee/
COPY src /tmp/tablee/src
RUN pip install --no-cache-dir --no-deps /tmp/tablee \
    && useradd --system --home-dir /data tablee \
    && install --directory --owner tablee --mode 700 /data /var/cache/tablee

USER tablee
# On another kind of processor, the bots are compiled again when the site starts.
ENV NUMBA_CACHE_DIR=/var/cache/tablee
RUN tablee compile
# The SQLite database.
VOLUME /data
ENV TABLEE_HOST=0.0.0.0 TABLEE_DATA=/data TABLEE_LOG_FORMAT=json
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["tablee"]
CMD ["serve"]
