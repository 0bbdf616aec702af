FROM python:3.11-slim-bookworm
RUN apt-get update && apt-get install -y --no-install-recommends chromium espeak-ng ffmpeg && rm -rf /var/lib/apt/lists/*
COPY requirements.txt /source/
RUN pip install --no-cache-dir -r /source/requirements.txt
COPY . /source
RUN pip install --no-cache-dir --no-deps /source && useradd --create-home league && install -d -o league /data
USER league
ENV LEAGUE_HOME=/data NUMBA_CACHE_DIR=/data/kernels
ENTRYPOINT ["league"]
