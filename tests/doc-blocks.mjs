import { readFileSync } from "node:fs";

/** The code of a page's blocks in this language. There is at least one. */
export function blocksOf(page, language) {
  const text = readFileSync(new URL(`../docs/${page}`, import.meta.url), "utf8");
  const blocks = [...text.matchAll(/^```(\w*)\n(.*?)^```/gms)].filter((it) => it[1] === language);
  if (blocks.length === 0) throw new Error(`${page} has no ${language} block`);
  return blocks.map((it) => it[2]);
}
