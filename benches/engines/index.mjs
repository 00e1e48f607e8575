// An engine is a row of the tables:
//   name         the row's label
//   prepare      (rules, folder) → the path of its policy, written into that folder
//   command      starts its worker, which speaks the protocol of harness/worker.mjs
//   packages     the npm packages whose versions the report gives
//   toolVersion  () → the name and version of any other program that it needs
//   wasm         (policy path) → the path of its WebAssembly, if it has any
//   seesMore     true if it judges more of a shell line, and so may decide otherwise there
//   peer         true for what Tollbar is compared with

import { fileURLToPath } from "node:url";
import { writeCedarPolicy } from "./cedar/policy.mjs";
import { writeCelPolicy } from "./cel/policy.mjs";
import { opaVersion } from "./opa/compiler.mjs";
import { writeOpaPolicy } from "./opa/policy.mjs";
import { writeRegExpPolicy } from "./regexp/policy.mjs";
import { writeTollbarPolicy, writeVanzikPolicy } from "./tollbar/policy.mjs";

const local = (path) => fileURLToPath(new URL(path, import.meta.url));

/** The loader is a module whose `load(policyPath, ...options)` gives `request → { decision }`. */
function inNode(loader, ...options) {
  return [process.execPath, local("../harness/worker.mjs"), local(loader), ...options];
}

export const tollbar = {
  name: "Tollbar",
  prepare: writeVanzikPolicy,
  command: inNode("tollbar/load.mjs", "evaluate"),
  packages: ["tollbar"],
  wasm: () => local("../node_modules/tollbar/generated/tollbar_bg.wasm"),
};

export const ownFormat = {
  name: "Tollbar, `tollbar: 1`",
  prepare: writeTollbarPolicy,
  command: inNode("tollbar/load.mjs", "evaluate"),
  packages: ["tollbar"],
  seesMore: true,
};

const tollbarCheck = {
  name: "Tollbar, `check`",
  prepare: writeVanzikPolicy,
  command: inNode("tollbar/load.mjs", "check"),
  packages: ["tollbar"],
};

export const audited = {
  ...tollbarCheck,
  name: "Tollbar, `check` with a sink",
  command: inNode("tollbar/load.mjs", "audit"),
};

export const cedar = {
  name: "Cedar wasm",
  prepare: writeCedarPolicy,
  command: inNode("cedar/load.mjs"),
  packages: ["@cedar-policy/cedar-wasm"],
  wasm: () => local("../node_modules/@cedar-policy/cedar-wasm/nodejs/cedar_wasm_bg.wasm"),
  peer: true,
};

export const opa = {
  name: "OPA wasm",
  prepare: writeOpaPolicy,
  command: inNode("opa/load.mjs"),
  packages: ["@open-policy-agent/opa-wasm"],
  toolVersion: () => `opa ${opaVersion()}`,
  wasm: (policyPath) => policyPath,
  peer: true,
};

export const cel = {
  name: "cel-js",
  prepare: writeCelPolicy,
  command: inNode("cel/load.mjs"),
  packages: ["@marcbachmann/cel-js"],
  peer: true,
};

const regExpLoop = {
  name: "RegExp loop",
  prepare: writeRegExpPolicy,
  command: inNode("regexp/load.mjs"),
  packages: [],
  peer: true,
};

/** Has rules of its own, so it appears only beside Tollbar on compound lines. */
export const safetyNet = {
  name: "cc-safety-net",
  prepare: (_rules, folder) => folder,
  command: inNode("safety-net/load.mjs"),
  packages: ["cc-safety-net"],
  peer: true,
};

export const POLICY_ENGINES = [
  tollbar,
  ownFormat,
  tollbarCheck,
  audited,
  cedar,
  opa,
  cel,
  regExpLoop,
];
export const SHELL_ENGINES = [tollbar, ownFormat, safetyNet];
