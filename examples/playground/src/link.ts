// A link that holds the work in its fragment, which a browser sends to no server.

import { isWork, type Work } from "./work.js";

const PREFIX = "#share=";
/** Before compression. Browsers refuse much longer addresses. */
const MAX_BYTES = 2 ** 20;

export async function linkTo(work: Work): Promise<string> {
  const json = new Blob([JSON.stringify(work)]);
  if (json.size > MAX_BYTES) throw new Error("A link holds at most 1 MiB. Download the policy.");
  const packed = json.stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const text = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(PREFIX + text, location.href).href;
}

export function isLink(fragment: string): boolean {
  return fragment.startsWith(PREFIX);
}

/** Gives nothing if the link is cut short, changed or too large. */
export async function readLink(fragment: string): Promise<Work | undefined> {
  try {
    const base64 = fragment.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
    const bytes = Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));
    const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    const work: unknown = await new Response(json.pipeThrough(atMost(MAX_BYTES))).json();
    return isWork(work) ? work : undefined;
  } catch {
    return undefined;
  }
}

function atMost(bytes: number): TransformStream<Uint8Array, Uint8Array> {
  let left = bytes;
  return new TransformStream({
    transform(chunk, stream) {
      left -= chunk.length;
      if (left < 0) throw new RangeError("too large");
      stream.enqueue(chunk);
    },
  });
}
