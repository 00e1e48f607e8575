FROM rust:1.95-bookworm AS build
WORKDIR /src
COPY . .
RUN cargo build --release --locked --package tollbar-cli

FROM debian:bookworm-slim
# Connectors, notices and the sign-in provider are checked against these certificates.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --home-dir /var/lib/tollbar --shell /usr/sbin/nologin tollbar \
    && install --directory --owner tollbar --group tollbar --mode 700 /var/lib/tollbar
COPY --from=build /src/target/release/tollbar /usr/local/bin/tollbar
ENV TOLLBAR_POLICY=/etc/tollbar/tollbar.yaml TOLLBAR_STORE=/var/lib/tollbar/tollbar.db
# By number, so that Kubernetes can tell that it is not root.
USER 10001:10001
WORKDIR /var/lib/tollbar
VOLUME /var/lib/tollbar
EXPOSE 8080
ENTRYPOINT ["tollbar"]
CMD ["serve", "--bind", "0.0.0.0"]
