import { Guard, starterPolicy } from "tollbar";
import { answers } from "./answers.js";
import required from "./dependency.cjs";

// workerd allows less at the top level than in a request.
const guard = await required.Guard.load(starterPolicy);

export default {
  async fetch(request) {
    if (request.method === "POST") return Response.json(guard.check(await request.json()));
    return new Response(await answers(Guard));
  },
};
