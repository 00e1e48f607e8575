import assert from "node:assert/strict";
import { test } from "node:test";
import { blocksOf } from "../doc-blocks.mjs";
import { assertAsInNode, project, write } from "./support/app.mjs";
import { inPage, serve } from "./support/browser.mjs";

const imports = {
  tollbar: "/node_modules/tollbar/dist/inline.js",
  "tollbar/slim": "/node_modules/tollbar/dist/slim.js",
};
const importMap = `<script type="importmap">${JSON.stringify({ imports })}</script>`;
write("blank.html", importMap);

for (const script of ["page.js", "slim-page.js"]) {
  test(`a plain module script: ${script}`, async (t) => {
    write("plain.html", `${importMap}<script type="module" src="${script}"></script>`);
    assertAsInNode(await inPage(`${await serve(t, project)}/plain.html`));
  });
}

test("the manual's page", async (t) => {
  write("manual.html", `<body>${blocksOf("embedding.md", "html")[0]}`);
  const shown = await inPage(`${await serve(t, project)}/manual.html`, async () => {
    while (document.querySelector("script")) await new Promise(requestAnimationFrame);
    return document.body.textContent;
  });
  assert.equal(shown, "REQUIRE_APPROVAL");
});

test("a Web Worker", async (t) => {
  const json = await inPage(`${await serve(t, project)}/blank.html`, () => {
    const worker = new Worker("web-worker.js", { type: "module" });
    return new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => reject(new Error(message));
    });
  });
  assertAsInNode(json);
});

test("what needs a file system says so", async (t) => {
  const codes = await inPage(`${await serve(t, project)}/blank.html`, async () => {
    const { Guard } = await import("tollbar");
    const attempts = [Guard.loadFile("a.yaml"), Guard.load("", { followSymlinks: true })];
    return Promise.all(attempts.map((attempt) => attempt.catch(({ code }) => code)));
  });
  assert.deepEqual(codes, ["unreadable_file", "invalid_option"]);
});

test("a content security policy need only let wasm compile", async (t) => {
  write(
    "secure.js",
    `import { Guard, starterPolicy } from "${imports.tollbar}";
     globalThis.answers = Guard.load(starterPolicy).then(
       (guard) => guard.check({ scope: "shell", command: "ls" }).decision,
       (error) => error.code,
     );`,
  );
  write("secure.html", '<script type="module" src="secure.js"></script>');
  const under = async (sources) => {
    const headers = { "content-security-policy": `default-src 'none'; script-src ${sources}` };
    return inPage(`${await serve(t, project, headers)}/secure.html`);
  };
  assert.equal(await under("'self' 'wasm-unsafe-eval'"), "ALLOW");
  assert.equal(await under("'self'"), "invalid_module");
});
