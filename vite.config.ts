import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";

const site = {
  base: "./",
  plugins: [react()],
  worker: { format: "es" as const },
  // The vocabularies are megabytes each, and load only when a file needs them.
  build: { outDir: "dist/site", chunkSizeWarningLimit: 2500 },
};

const commandLine = {
  publicDir: false as const,
  ssr: { noExternal: true as const },
  build: { outDir: "dist/cli", target: "node20", rolldownOptions: { input: { ctxscope: "src/cli/main.ts" } } },
};

export default defineConfig(({ isSsrBuild }) => ({
  ...(isSsrBuild ? commandLine : site),
  test: { include: ["src/**/*.test.ts"], testTimeout: 60_000 },
}));
