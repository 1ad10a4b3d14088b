import { defineConfig } from "vitest/config";

// Apart from `npm test`, because installing needs the registry.
export default defineConfig({
  test: { include: ["test/install/*.install.ts"], testTimeout: 300_000, hookTimeout: 600_000 },
});
