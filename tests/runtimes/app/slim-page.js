import { Guard, init } from "tollbar/slim";
import { answers } from "./answers.js";

globalThis.answers = init("/node_modules/tollbar/dist/tollbar.wasm").then(() => answers(Guard));
