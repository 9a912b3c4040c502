import { VeerError } from "../errors.js";

/** A module as wasm/embed.mjs writes it: the code of each byte's value, and the codes of the module's bytes. */
export interface Packed {
  readonly codes: readonly string[];
  readonly text: string;
}

function unpack({ codes, text }: Packed): Uint8Array<ArrayBuffer> {
  // A code is one or two characters of seven bits, and none begins another.
  const byteOf = new Int16Array(1 << 14).fill(-1);
  codes.forEach((code, byte) => {
    byteOf[code.length === 1 ? code.charCodeAt(0) : (code.charCodeAt(0) << 7) | code.charCodeAt(1)] = byte;
  });
  const bytes = new Uint8Array(text.length);
  let size = 0;
  let code = 0;
  for (let index = 0; index < text.length; ++index) {
    code = (code << 7) | text.charCodeAt(index);
    const byte = byteOf[code] ?? -1;
    if (byte < 0) continue;
    bytes[size++] = byte;
    code = 0;
  }
  return bytes.subarray(0, size);
}

/** Browsers report a policy's refusal in different ways, but it alone refuses a module that is just a header. */
function remedy(bytes: Uint8Array<ArrayBuffer>): string {
  if (typeof WebAssembly === "undefined") return "is missing or switched off here";
  try {
    new WebAssembly.Module(bytes.subarray(0, 8));
  } catch {
    return "may not be compiled here; add 'wasm-unsafe-eval' to script-src in the content security policy";
  }
  return "could not compile Veer, which needs WebAssembly SIMD";
}

export function compile(packed: Packed): WebAssembly.Module {
  const bytes = unpack(packed);
  try {
    return new WebAssembly.Module(bytes);
  } catch (error) {
    throw new VeerError("unsupported", `WebAssembly: ${remedy(bytes)} (${String(error)})`);
  }
}
