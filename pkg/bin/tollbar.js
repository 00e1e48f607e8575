#!/usr/bin/env node
// Runs the `tollbar` command from the package that npm has chosen for this platform.

import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";

/** With any other code, an agent whose hook this is would run its call. */
const BLOCKED = 2;

const require = createRequire(import.meta.url);
const { version, optionalDependencies } = require("../package.json");
const name = `@tollbar/cli-${process.platform}-${process.arch}`;

function giveUp(cause) {
  const ways = [
    ...(name in optionalDependencies ? [`npm install ${name}@${version}`] : []),
    `cargo install --locked tollbar-cli@${version}`,
  ];
  console.error(`error: ${cause}. To get it:\n  ${ways.join("\nor\n  ")}`);
  process.exit(BLOCKED);
}

function program() {
  try {
    const { version: found, main } = require(`${name}/package.json`);
    if (found !== version) giveUp(`the tollbar command has version ${found}, not ${version}`);
    return require.resolve(`${name}/${main}`);
  } catch {
    giveUp(`the tollbar command for ${process.platform} on ${process.arch} is not installed`);
  }
}

const child = spawn(program(), process.argv.slice(2), { stdio: "inherit" });
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => child.kill(signal));
child.on("error", (error) => giveUp(`the tollbar command does not start here (${error.code})`));
child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
