// The browser's local storage. It may be blocked or full, and the page must then still run.

const PREFIX = "tollbar-playground:";

/** What the browser refused to store, which lasts only as long as the page. */
const unsaved = new Map<string, unknown>();

export function load(key: string): unknown {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

export function save(key: string, value: unknown): void {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

export function isUnsaved(key: string): boolean {
  return unsaved.has(key);
}
