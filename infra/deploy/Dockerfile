# From the root of a checkout: docker build -f infra/deploy/Dockerfile -t starledger .
# One process over SQLite: docker run -p 8000:8000 -v starledger:/data starledger
FROM rust:1-bookworm AS build
RUN apt-get update && apt-get install --yes --no-install-recommends python3-venv
WORKDIR /source
COPY . .
RUN python3 -m venv /tools \
    && /tools/bin/pip install --constraint .ci/requirements.txt maturin \
    && /tools/bin/maturin build --release --out /wheels

FROM python:3.11-slim-bookworm
COPY --from=build /wheels /source/.ci/requirements.txt /wheels/
RUN pip install --no-cache-dir --constraint /wheels/requirements.txt /wheels/*.whl \
    && useradd --create-home starledger \
    && install --directory --owner starledger --mode 700 /data
USER starledger
ENV STARLEDGER_HOST=0.0.0.0 STARLEDGER_DATA=/data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz', timeout=5)"]
ENTRYPOINT ["starledger"]
CMD ["serve"]
