FROM python:3.11-slim-bookworm

# LightGBM needs OpenMP.
RUN apt-get update \
    && apt-get install -y --no-install-recommends libgomp1 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 1000 keyjury \
    && install -d -o keyjury -m 700 /data

COPY . /source
RUN pip install --no-cache-dir --no-deps --require-hashes -r /source/requirements/pke.txt \
    && pip install --no-cache-dir -c /source/requirements/dev.txt "/source[postgres,redis,oidc]"

USER keyjury
WORKDIR /home/keyjury
ENV KEYJURY_DATA_DIR=/data
# Fetch the tagger into the image, so that a container needs no network beyond its database.
RUN python -c "from extractor.tagging import ensure_tagger; ensure_tagger()"

VOLUME /data
EXPOSE 8000
ENTRYPOINT ["keyjury"]
CMD ["serve", "--host", "0.0.0.0"]
