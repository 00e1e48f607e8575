import { Guard } from "tollbar";
import { connected, shell } from "./connected.js";

/** As workers do, it outlives the request that made it. */
let kept;

export default {
  async fetch(request) {
    const { pathname } = new URL(request.url);
    const { pause = 0, ...server } = await request.json();
    if (pathname === "/all") return Response.json(await connected(Guard, server));
    kept ??= await Guard.connect(server.url, { apiKey: server.apiKey, timeout: 2000 });
    const { decision } = await kept.checkAsync(shell("ls"));
    await (pathname === "/flush" ? kept.flush() : scheduler.wait(pause));
    return Response.json(decision);
  },
};
