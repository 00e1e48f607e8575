import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { chromiumPath } from "../../chromium-path.mjs";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".mjs": "text/javascript" };

const browser = await chromium.launch({ executablePath: chromiumPath() });
after(() => browser.close());

/** Serves `folder` until the test ends, and gives its origin. `routes` take paths by their start. */
export async function serve(t, folder, headers = {}, routes = {}) {
  const server = createServer(async (request, response) => {
    const route = Object.keys(routes).find((start) => request.url.startsWith(start));
    if (route) return routes[route](request, response);
    const body = await readFile(join(folder, request.url)).catch(() => undefined);
    const type = TYPES[extname(request.url)] ?? "application/octet-stream";
    response.writeHead(body ? 200 : 404, { "content-type": type, ...headers }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** Opens `url`, and gives what `read` finds there. An error in the page fails the test. */
export async function inPage(url, read = () => globalThis.answers, given = undefined) {
  const page = await browser.newPage();
  const crash = new Promise((_, reject) => page.on("pageerror", reject));
  try {
    return await Promise.race([crash, page.goto(url).then(() => page.evaluate(read, given))]);
  } finally {
    await page.close();
  }
}
