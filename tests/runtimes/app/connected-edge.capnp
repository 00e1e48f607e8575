using Workerd = import "/workerd/workerd.capnp";

const config :Workerd.Config = (
  services = [
    (name = "main", worker = (
      compatibilityDate = "2026-01-01",
      globalOutbound = "proxy",
      modules = [
        (name = "edge.js", esModule = embed "edge-out/connected-edge.js"),
        (name = "tollbar.wasm", wasm = embed "node_modules/tollbar/dist/tollbar.wasm"),
      ],
    )),
    (name = "proxy", external = (http = ())),
  ],
  sockets = [(name = "http", address = "127.0.0.1:0", http = (), service = "main")],
);
