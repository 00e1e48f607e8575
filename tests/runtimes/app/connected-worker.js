import { connected } from "./connected.js";
import { Guard } from "./node_modules/tollbar/dist/inline.js";

addEventListener("message", ({ data }) =>
  connected(Guard, data).then(postMessage, (error) => postMessage(error.stack)),
);
