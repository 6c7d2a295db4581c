FROM python:3.13-slim AS build
RUN python -m venv /opt/okiya
WORKDIR /source
COPY requirements.txt .
RUN /opt/okiya/bin/pip install --no-cache-dir -r requirements.txt
COPY . .
RUN /opt/okiya/bin/pip install --no-cache-dir --no-deps .

FROM python:3.13-slim
RUN useradd --uid 1000 --no-create-home okiya && install -d -o okiya -g okiya -m 700 /data
COPY --from=build /opt/okiya /opt/okiya
ENV PATH=/opt/okiya/bin:$PATH OKIYA_DATA_DIR=/data PYTHONUNBUFFERED=1
USER okiya
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["okiya", "serve", "--host", "0.0.0.0"]
