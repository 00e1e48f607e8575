// Draws docs/speed.svg from the table of warm decisions in docs/performance.md.

import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const ENGINES = ["Tollbar", "RegExp loop", "cel-js", "OPA wasm", "Cedar wasm"];
const PANELS = [
  { title: "61 patterns", column: 1, left: 110 },
  { title: "10,000 patterns", column: 3, left: 430 },
];
const [TOP, ROW, DECADE] = [64, 28, 60];
const docs = (name) => new URL(`../docs/${name}`, import.meta.url);
const text = (x, y, content, more = "") => `<text x="${x}" y="${y}"${more}>${content}</text>`;

function panel(rows, { title, column, left }) {
  const xOf = (micros) => Math.round(left + (Math.log10(micros) + 1) * DECADE);
  const bottom = TOP + ROW * rows.length;
  const grid = [0.1, 1, 10, 100, 1000].flatMap((micros) => [
    `<path d="M${xOf(micros)} ${TOP}V${bottom}" stroke="#e1e4e8"/>`,
    text(
      xOf(micros),
      bottom + 16,
      micros.toLocaleString("en"),
      ' text-anchor="middle" fill="#57606a"',
    ),
  ]);
  const dots = rows.flatMap((row, nth) => {
    const [x, y] = [xOf(Number(row[column].replace(",", ""))), TOP + ROW * (nth + 0.5)];
    const fill = nth === 0 ? "#0969da" : "#8c959f";
    return [`<circle cx="${x}" cy="${y}" r="6" fill="${fill}"/>`, text(x + 11, y + 4, row[column])];
  });
  return [text(left, TOP - 10, title, ' font-weight="600"'), ...grid, ...dots];
}

export function chart() {
  const table = readFileSync(docs("performance.md"), "utf8").split("\n## ")[1].split("\n");
  const cells = table.map((line) =>
    line
      .split("|")
      .slice(1)
      .map((cell) => cell.trim()),
  );
  const rows = ENGINES.map((name) => cells.find((row) => row[0] === name));
  const title = "Microseconds for a decision in Node, on a log scale; left is faster";
  return [
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 750 236" width="750" font-family="sans-serif" font-size="13" fill="#1f2328">',
    `<title>${title}</title>`,
    '<rect width="750" height="236" rx="6" fill="#fff"/>',
    text(14, 24, title),
    ...ENGINES.map((name, nth) => text(14, TOP + ROW * (nth + 0.5) + 4, name)),
    ...PANELS.flatMap((it) => panel(rows, it)),
    "</svg>\n",
  ].join("\n");
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(docs("speed.svg"), chart());
