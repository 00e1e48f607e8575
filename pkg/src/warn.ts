/** @internal Tells the user of something that no caller is there to catch. */
export function warn(message: string, name: string): void {
  (globalThis.process?.emitWarning ?? console.warn)(message, name);
}
