// A level as the text of a link: JSON, compressed with zlib, in base64url.

import { describeProblem, load } from "../scene/loading";
import { SceneText } from "../scene/scene-text";
import { readLevel, recorded, type Level } from "./level";

/** Browsers take more, but mail and chat programs cut it off. */
export const longestLink = 16_000;

const damaged = "it is cut short or damaged";

export async function encodeLevel(level: Level): Promise<string> {
  const json = JSON.stringify({ ...level, start: level.start === level.scene ? undefined : level.start });
  const packed = new Blob([json]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** zlib gives at most 1,032 bytes for one, so the limit of a link keeps this within that of a file. */
async function unpack(code: string): Promise<unknown> {
  const base64 = code.replaceAll("-", "+").replaceAll("_", "/");
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(unpacked).json();
}

/** The link may be anyone's. Throws a RangeError that says why it cannot be opened. */
export async function decodeLevel(code: string): Promise<Level> {
  if (code.length > longestLink) throw new RangeError("it is longer than any that the playground makes");
  const level = readLevel(await unpack(code).catch(() => undefined));
  if (level === undefined) throw new RangeError(damaged);
  // The moves are checked as a timeline, which holds them to the limits of a scene.
  const error =
    load(level.scene).error ??
    load(level.start).error ??
    load(recorded(new SceneText(level.start), level.moves).text).error;
  if (error) throw new RangeError(describeProblem(error));
  return level;
}
