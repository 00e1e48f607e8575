import { writeFileSync } from "node:fs";
import { Guard } from "tollbar";
import { answers } from "./answers.js";

answers(Guard).then((json) => writeFileSync("answers.json", json));
