const BYTE_COUNTS = [10_000, 100_000, 1_000_000];
const COMMAND_COUNTS = [20, 200, 2_000];

function filled(before, filler, after) {
  return (bytes) => before.padEnd(bytes - after.length, filler) + after;
}

function script(commands) {
  const programs = ["git add", "wc -l", "head -n 5", "rg TODO"];
  const commandAt = (_, index) => `${programs[index % programs.length]} src/module_${index}.rs`;
  return Array.from({ length: commands }, commandAt).join(" && ");
}

/** Shapes of shell line, each of which `lineOf` builds at any count of its unit. */
export const LONG_LINES = [
  {
    name: "One heredoc",
    unit: "byte",
    counts: BYTE_COUNTS,
    lineOf: filled("cat - >/tmp/notes.md <<'EOF'\n", "The tax is rounded once.\n", "\nEOF"),
  },
  {
    name: "One quoted argument",
    unit: "byte",
    counts: BYTE_COUNTS,
    lineOf: filled('git commit -m "', "Round the tax once per order. ", '"'),
  },
  {
    name: "Many arguments",
    unit: "byte",
    counts: BYTE_COUNTS,
    lineOf: filled("git add", " src/orders/checkout.ts", ""),
  },
  { name: "Many commands", unit: "command", counts: COMMAND_COUNTS, lineOf: script },
];
