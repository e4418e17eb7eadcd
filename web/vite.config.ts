import { resolve } from "node:path";
import { defineConfig } from "vite";

const built = resolve(import.meta.dirname, "../build-web");

export default defineConfig({
  base: "./", // So that it works from any folder of any host.
  resolve: { alias: { "@built": built } },
  worker: { format: "es" },
  build: {
    outDir: resolve(built, "site"),
    emptyOutDir: true,
    modulePreload: false,
    license: { fileName: "licences-of-scripts.txt" },
  },
  server: { fs: { allow: [import.meta.dirname, built] } },
  preview: { host: "127.0.0.1" },
});
