import { Guard } from "tollbar";
import { answers } from "./answers.js";

globalThis.answers = answers(Guard);
