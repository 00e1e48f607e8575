// Measures one job of workload/growth.mjs in this process: node grow.mjs PLACE COUNT

import { Guard } from "tollbar";
import { time } from "../../harness/timing.mjs";
import { GROWING } from "../../workload/growth.mjs";

const [place, count] = process.argv.slice(2).map(Number);
const { policy, prior = [], requests } = GROWING[place].job(count);
const text = JSON.stringify({ tollbar: 1, ...policy });

let memory;
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...args) {
    super(...args);
    memory = this.exports.memory;
  }
};
await Guard.load(text);
const start = performance.now();
const guard = await Guard.load(text, { root: "/srv/app" });
const loadMs = performance.now() - start;

const check = (request) => guard.check(request);
if (![...prior, ...requests].every((it) => check(it).allowed)) throw new Error("a denial");
time(check, requests, 300);
const { microsPerDecision } = time(check, requests, 300);
console.log(JSON.stringify({ loadMs, microsPerDecision, kB: memory.buffer.byteLength / 1000 }));
