// A real OpenID Connect provider on loopback, and a load balancer for the servers that use it.

import { generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";

const SECRET = "the client's secret: with+signs&in/it";
const FORM = `<!doctype html><form method="post"><label>Account <input name="account"></label>
<button>Continue</button><button name="cancel" value="yes">Cancel</button></form>`;

async function listen(t, address, handle) {
  const server = createServer(handle).listen(0, address);
  await once(server, "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://${address}:${server.address().port}`;
}

/** It takes turns among its `hosts`, but begins a sign-in at the first and ends it at the last. */
export async function balancer(t) {
  let turn = 0;
  const front = { hosts: [] };
  front.url = await listen(t, "127.0.0.1", (request, response) => {
    const { url, method, headers } = request;
    const step = { "/sign-in/oidc": 0, "/sign-in/oidc/callback": -1 }[url.split("?")[0]];
    const host = front.hosts.at(step ?? turn++ % front.hosts.length);
    const onward = forward(host.url + url, { method, headers, agent: false }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    request.pipe(onward).on("error", () => response.destroy());
  });
  return front;
}

/**
 * `people` has the claims of each account. Its address is not the servers', so a browser takes it
 * for another site. `settings` are those of oidc-provider, and `client` has the registered client's.
 */
export async function identityProvider(t, baseUrl, people, { client, ...settings } = {}) {
  let provider;
  const control = {
    isDown: false,
    /** Changes what the token endpoint answers. */
    editTokens: (tokens) => tokens,
    /** Fields that replace those of its discovery document. */
    metadata: {},
    /** Starts afresh, with a new signing key. */
    restart() {
      const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
      provider = new Provider(control.url, {
        clients: [
          {
            client_id: "tollbar",
            client_secret: SECRET,
            redirect_uris: [`${baseUrl}/sign-in/oidc/callback`],
            ...client,
          },
        ],
        jwks: { keys: [{ ...privateKey.export({ format: "jwk" }), kid: randomUUID() }] },
        cookies: { keys: [randomUUID()] },
        pkce: { required: () => true },
        claims: {
          email: ["email", "email_verified"],
          profile: ["preferred_username", "groups"],
          company: ["realm_access", "https://example.com/tenant", "employee"],
        },
        findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ ...people[sub], sub }) }),
        ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
        // Its own pages load a font from the internet.
        features: { devInteractions: { enabled: false } },
        renderError: (context, error) => {
          context.body = error;
        },
        ...settings,
      });
      provider.use(async (context, next) => {
        await next();
        if (context.path === "/token") context.body = control.editTokens(context.body);
        if (context.path.endsWith("/openid-configuration"))
          Object.assign(context.body, control.metadata);
      });
    },
  };
  control.url = await listen(t, "127.0.0.2", async (request, response) => {
    if (control.isDown) return response.writeHead(503).end();
    if (!request.url.startsWith("/interaction/")) return provider.callback()(request, response);
    if (request.method === "GET")
      return response.writeHead(200, { "content-type": "text/html" }).end(FORM);
    const form = new URLSearchParams(await text(request));
    if (form.has("cancel"))
      return provider.interactionFinished(request, response, { error: "access_denied" });
    const accountId = form.get("account");
    const grant = new provider.Grant({ accountId, clientId: "tollbar" });
    grant.addOIDCScope((await provider.interactionDetails(request, response)).params.scope);
    const result = { login: { accountId }, consent: { grantId: await grant.save() } };
    await provider.interactionFinished(request, response, result);
  });
  control.restart();
  const isPublic = client?.token_endpoint_auth_method === "none";
  control.flags = [
    ...["--base-url", baseUrl, "--oidc-issuer", control.url, "--oidc-client-id", "tollbar"],
    ...(isPublic ? [] : ["--oidc-client-secret", SECRET]),
  ];
  return control;
}
