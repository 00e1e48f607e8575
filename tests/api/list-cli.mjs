import { execFileSync } from "node:child_process";
import { built } from "../serve/support/host.mjs";

/** Each command's arguments and flags, with their aliases, defaults and variables. */
export function cli(_, command = []) {
  const help = execFileSync(built("debug/tollbar"), [...command, "-h"], { encoding: "utf8" });
  const entry = ([line, name]) => [
    name,
    ...(line.match(/\[(alias|default|env|possible)[^\]]*\]/g) ?? []),
  ];
  const entries = [...help.matchAll(/^ +([-<[]\S*(?: \S+)*).*/gm)].map(entry);
  const names = /^Commands:\n((?: .*\n)+)/m.exec(help)?.[1].match(/(?<=^ {2})\S+/gm) ?? [];
  return [
    ...entries.map((words) => `${["tollbar", ...command, ...words].join(" ")}\n`),
    ...names.filter((name) => name !== "help").map((name) => cli(_, [...command, name])),
  ].join("");
}
