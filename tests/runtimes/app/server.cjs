const { writeFileSync } = require("node:fs");
const { Guard } = require("tollbar");

import("./answers.js")
  .then(({ answers }) => answers(Guard))
  .then((json) => writeFileSync("answers.json", json));
