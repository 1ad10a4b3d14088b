import { setTimeout as sleep } from "node:timers/promises";
import { getOctokit } from "@actions/github";
import { log } from "./text.ts";

export type Api = ReturnType<typeof getOctokit>;

const ATTEMPTS = 3;
const LONGEST_WAIT_SECONDS = 60;

/** None without a token. */
export function openApi(token: string): Api | undefined {
  if (!token) return undefined;
  const api = getOctokit(token);
  // A server that never answers must not hold the job.
  api.hook.before("request", (options) => {
    options.request = { ...options.request, signal: AbortSignal.timeout(LONGEST_WAIT_SECONDS * 1000) };
  });
  return api;
}

interface ApiError extends Error {
  status?: number;
  response?: { headers: Record<string, string | undefined> };
}

/** Whether the token lacks a permission. A rate limit is a 403 too. */
export function isRefusal(error: unknown): boolean {
  const { status, message } = error as ApiError;
  return (status === 403 || status === 404) && !/rate limit/i.test(message);
}

/** A gateway's error can be a whole page of HTML. */
export function describeFault(error: unknown): string {
  const { status, message } = error as ApiError;
  return `${status ? `HTTP ${status}: ` : ""}${message.split("\n")[0]?.slice(0, 200)}`;
}

/** Repeats the whole of `work` after a server's fault or a short rate limit: a failed write may yet have landed. */
export async function withRetries<T>(work: () => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await work();
    } catch (error) {
      const { status = 0, response } = error as ApiError;
      const asked = Number(response?.headers["retry-after"]);
      const seconds = Number.isNaN(asked) ? attempt * 2 : asked;
      const mayPass = status >= 500 || !Number.isNaN(asked);
      if (!mayPass || attempt === ATTEMPTS || seconds > LONGEST_WAIT_SECONDS) throw error;
      log(`Trying again in ${seconds} s after ${describeFault(error)}`);
      await sleep(seconds * 1000);
    }
  }
}
