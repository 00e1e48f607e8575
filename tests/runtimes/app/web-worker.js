// Import maps do not reach a worker.
import { answers } from "./answers.js";
import { Guard } from "./node_modules/tollbar/dist/inline.js";

postMessage(await answers(Guard));
