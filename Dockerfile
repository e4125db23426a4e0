FROM python:3.15 AS build
COPY . /source
RUN python -m venv /opt/compressweb \
    && /opt/compressweb/bin/pip install --no-cache-dir \
        --constraint /source/constraints.txt "/source[team,sample]"

FROM python:3.15-slim
RUN useradd --system --uid 10001 compressweb && install -d -o compressweb -m 700 /data
COPY --from=build /opt/compressweb /opt/compressweb
ENV PATH=/opt/compressweb/bin:$PATH COMPRESSWEB_HOME=/data
USER compressweb
EXPOSE 8000
CMD ["compressweb", "serve", "--host", "0.0.0.0", "--no-link"]
