const threeDigits = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });
const whole = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });

export function figure(value) {
  return (value >= 100 ? whole : threeDigits).format(value);
}

export function table(header, rows) {
  const line = (cells) => `| ${cells.join(" | ")} |`;
  return [header, header.map(() => "---"), ...rows].map(line).join("\n");
}

export function atLeast(name, measured, limit, unit = "×") {
  return { name, measured, unit, bound: `at least ${limit}${unit}`, met: measured >= limit };
}

export function atMost(name, measured, limit, unit = "×") {
  return { name, measured, unit, bound: `at most ${limit}${unit}`, met: measured <= limit };
}

export function targetTable(targets) {
  const rows = targets.map(({ name, bound, measured, unit, met }) =>
    Number.isNaN(measured)
      ? [name, bound, "", "not run"]
      : [name, bound, `${figure(measured)}${unit}`, met ? "met" : "**missed**"],
  );
  return table(["Measure", "Target", "Measured", "Result"], rows);
}
