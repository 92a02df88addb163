FROM python:3.11-slim-bookworm

# A board's picture needs a font for its labels.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-dejavu-core \
    && rm -rf /var/lib/apt/lists/*

RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data dealer \
    && install -d -o dealer -g dealer -m 700 /data

COPY . /src
RUN python -m venv /opt/dealer \
    && /opt/dealer/bin/pip install --no-cache-dir --constraint /src/constraints.txt /src

ENV PATH=/opt/dealer/bin:$PATH \
    HOME=/data \
    DEALER_HOST=0.0.0.0 \
    DEALER_PORT=8000 \
    DEALER_DATABASE=sqlite:////data/dealer.db \
    DEALER_LOG_FORMAT=json
USER dealer
WORKDIR /data
VOLUME /data
EXPOSE 8000

# The start is given long, since an upgrade first backs up and rebuilds.
HEALTHCHECK --interval=15s --timeout=15s --start-period=15m \
    CMD ["python", "-c", "import os, urllib.request; urllib.request.urlopen(f'http://127.0.0.1:{os.environ[\"DEALER_PORT\"]}/readyz')"]
CMD ["dealer", "serve", "--hide-token"]
