import { afterAll, vi } from "vitest";
import "./typescript.ts";

// Test files share a process, so none may leave it changed for the next.
afterAll(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  vi.unstubAllGlobals();
});
