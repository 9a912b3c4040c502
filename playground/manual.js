// A Vite plugin that puts the manual beside the playground, as pages under manual/.

import { readdirSync, readFileSync } from "node:fs";
import { Marked } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";

const repository = new URL("../", import.meta.url);

/** Where a link of a page leads within manual/. Undefined for a file that is not part of the manual. */
function addressOf(href, source) {
  if (/^(https?:|#)/.test(href)) return href;
  const path = new URL(href, source).href.replace(repository.href, "");
  const [, name, fragment = ""] = /^(?:docs\/)?([\w-]+)\.md(#.*)?$/.exec(path) ?? [];
  if (name) return `${name === "README" ? "index" : name}.html${fragment}`;
  return path.startsWith("docs/pictures/") ? path.replace("docs/", "") : undefined;
}

function pageOf(path) {
  const source = new URL(path, repository);
  const marked = new Marked(gfmHeadingId(), {
    walkTokens(token) {
      if (token.type !== "link" && token.type !== "image") return;
      token.href = addressOf(token.href, source);
      if (token.href === undefined) token.type = "text";
    },
  });
  const body = marked.parse(readFileSync(source, "utf8"));
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${/<h1[^>]*>([^<]*)/.exec(body)?.[1] ?? "Manual"} · Veer</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="manual.css">
<nav><a href="index.html">Manual</a> · <a href="../">Playground</a></nav>
${body}`;
}

export function manual() {
  return {
    name: "manual",
    generateBundle() {
      const emit = (name, source) => this.emitFile({ type: "asset", fileName: `manual/${name}`, source });
      const list = (folder) => readdirSync(new URL(folder, repository));
      const read = (path) => readFileSync(new URL(path, repository));
      const pages = list("docs")
        .filter((name) => name.endsWith(".md"))
        .map((name) => `docs/${name}`);
      for (const path of ["README.md", "CHANGELOG.md", ...pages]) {
        emit(addressOf(path, repository), pageOf(path));
      }
      for (const name of list("docs/pictures")) emit(`pictures/${name}`, read(`docs/pictures/${name}`));
      emit("manual.css", read("playground/src/styles/manual.css"));
    },
  };
}
