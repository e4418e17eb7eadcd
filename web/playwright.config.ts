import { defineConfig } from "@playwright/test";
import { execSync } from "node:child_process";

const port = process.env.WHOWINS_WEB_PORT ?? "4179";

export default defineConfig({
  testDir: "tests",
  outputDir: "../build-web/test-results",
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  // No test is timed: these only end one that hangs.
  timeout: 300_000,
  expect: { timeout: 60_000 },
  reporter: "list",
  webServer: {
    command: `scripts/serve --strictPort --port ${port}`,
    port: Number(port),
  },
  use: {
    baseURL: `http://127.0.0.1:${port}/`,
    viewport: { width: 1280, height: 720 },
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
      args: ["--disable-gpu", "--disable-quic"],
    },
  },
});
