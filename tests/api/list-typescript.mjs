import { readFileSync } from "node:fs";

const pkg = new URL("../../pkg/", import.meta.url);

/** The declarations of each entry point, and of the modules that it exports from or builds on. */
export function typescript() {
  const { exports } = JSON.parse(readFileSync(new URL("package.json", pkg), "utf8"));
  const entries = Object.values(exports).flatMap((it) => it.import?.types ?? []);
  const files = new Set(entries.map((path) => new URL(path, pkg).href));
  let listed = `${Object.keys(exports).join("\n")}\n`;
  for (const file of files) {
    const text = readFileSync(new URL(file), "utf8");
    for (const [, path] of text.matchAll(/^export .* from "(.*)\.js"/gm))
      files.add(new URL(`${path}.d.ts`, file).href);
    const unseen = /^(import .*| *(#private;|private .*|protected .*))\n/gm;
    listed += `\n// ${file.slice(pkg.href.length)}\n`;
    listed += text.replace(/^ *\/\*\*.*?\*\/\n/gms, "").replace(unseen, "");
  }
  return listed;
}
