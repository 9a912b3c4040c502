// Usage: node embed.mjs MODULE.wasm OUTPUT.js
// Writes a WebAssembly module as text in an ES module, so that it loads without a file to find, a request to wait for
// or a bundler's help. The text is printable ASCII, which means the same in whatever encoding a page declares.
// The commonest bytes get one character and the others two. That compresses nearly as well as the module itself,
// where base64 takes 45% more.
import { readFileSync, writeFileSync } from "node:fs";

// Without those that a string or an inline script would have to escape.
const printable = Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index));
const [first, second, ...plain] = printable.filter((character) => !"\"'`\\$<".includes(character));
const shortestFirst = ["", first, second].flatMap((prefix) => plain.map((character) => prefix + character));

const [input, output] = process.argv.slice(2);
const bytes = readFileSync(input);
const counts = new Array(256).fill(0);
for (const byte of bytes) ++counts[byte];
const commonestFirst = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
const codes = counts.map((_, byte) => shortestFirst[commonestFirst.indexOf(byte)]);

const text = Array.from(bytes, (byte) => codes[byte]).join("");
writeFileSync(output, `export const packed = ${JSON.stringify({ codes, text })};\n`);
