FROM python:3.13-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/guildle \
    && /opt/guildle/bin/pip install --no-cache-dir -c constraints.txt ".[metrics,postgres]" \
    && install -m 755 deploy/supervise.sh /opt/guildle/bin/supervise

FROM python:3.13-slim
RUN useradd --system --uid 10001 guildle && install -d -o guildle /data
COPY --from=build /opt/guildle /opt/guildle
ENV PATH=/opt/guildle/bin:$PATH GUILDLE_DATABASE=/data/guildle.db GUILDLE_HEALTH_PORT=8080
USER guildle
WORKDIR /data
VOLUME /data
HEALTHCHECK --start-period=60s CMD ["guildle", "health"]
CMD ["guildle"]
