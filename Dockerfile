FROM python:3.11-slim-bookworm

# LightGBM needs OpenMP, and scanned PDFs need Tesseract.
RUN apt-get update \
    && apt-get install -y --no-install-recommends libgomp1 tesseract-ocr tesseract-ocr-eng \
        tesseract-ocr-deu tesseract-ocr-fra tesseract-ocr-por tesseract-ocr-spa \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 1000 keyjury \
    && install -d -o keyjury -m 700 /data /data/cache /opt/tagger

COPY . /source
RUN pip install --no-cache-dir --no-deps --require-hashes -r /source/requirements/pke.txt \
    && pip install --no-cache-dir -c /source/requirements/dev.txt "/source[doc,postgres,redis,oidc]"

USER keyjury
WORKDIR /home/keyjury
# Fetch the English tagger into the image, so that an English study needs no network beyond its database.
RUN KEYJURY_CACHE_DIR=/opt/tagger python -c "from extractor.tagging import ensure_tagger; ensure_tagger()"
# What is downloaded or paid for later goes into the volume, and so outlives the container.
ENV KEYJURY_SPACY_MODEL=/opt/tagger \
    KEYJURY_DATA_DIR=/data \
    KEYJURY_CACHE_DIR=/data/cache \
    HF_HOME=/data/cache/huggingface

VOLUME /data
EXPOSE 8000
ENTRYPOINT ["keyjury"]
CMD ["serve", "--host", "0.0.0.0"]
