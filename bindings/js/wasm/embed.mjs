// Usage: node embed.mjs MODULE.wasm OUTPUT.js
// Writes a WebAssembly module as a string in an ES module, so that it loads without a file to find, a request to wait
// for or a bundler's help. Each byte is one character, after an offset that makes the commonest ones printable.
// That compresses to about 7% more than the module does, where base64 takes 45% more.
import { readFileSync, writeFileSync } from "node:fs";

// src/runtime/engine.ts takes it off again.
const packingOffset = 40;

const [input, output] = process.argv.slice(2);
const text = Buffer.from(readFileSync(input).map((byte) => byte + packingOffset)).toString("latin1");
writeFileSync(output, `export const packed = ${JSON.stringify(text)};\n`);
