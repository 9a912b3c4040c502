import { defineConfig } from "vite";

export default defineConfig({
  base: "./", // So that the site works from any folder of a server.
  appType: "mpa", // A missing file is an error, and not the playground again.
  build: {
    outDir: "../build/playground",
    emptyOutDir: true,
    target: "es2022",
    license: { fileName: "licenses.md" },
    chunkSizeWarningLimit: 4000,
  },
  preview: { host: "127.0.0.1" },
});
