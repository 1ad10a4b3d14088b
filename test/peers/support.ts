import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { loadSurface } from "../../src/index.ts";
import { linkSystem } from "../../src/peers/link/link.ts";
import { diffOf, scratch, write } from "../support/repository.ts";

export const COMMIT = "c0ffee".repeat(6);

export const surfaceOf = async (files, name?: string) => {
  const surface = await loadSurface({ dir: write(files), cache: false, jobs: 1 });
  return { ...surface, name: name ?? surface.name, commit: COMMIT };
};

export function saved(surface): string {
  const file = join(scratch(), "surface.json");
  writeFileSync(file, JSON.stringify(surface));
  return file;
}

export const surfacesOf = (repositories: Record<string, unknown>) =>
  Promise.all(Object.entries(repositories).map(([name, files]) => surfaceOf(files, name)));

/** Every link of a system, with its tier and its doubts. */
export async function linksAmong(repositories: Record<string, unknown>): Promise<string[]> {
  return linkSystem(await surfacesOf(repositories)).crossings.map(({ user, provider, name, grounding }) => {
    const tier = [grounding.quality, ...(grounding.evidence.fallbacksApplied ?? [])].join(" ");
    return `${user.surface.name} ${user.file}:${user.line} -> ${provider.surface.name} ${name} [${tier}]`;
  });
}

export const diffAmong = async (before, after, peers: Record<string, unknown>, options = {}) =>
  diffOf(before, after, { peers: (await surfacesOf(peers)).map(saved), ...options });

export const findingsIn = ({ findings }) =>
  findings.filter(({ level }) => level !== "note").map(({ level, rule, message }) => `${level} ${rule}: ${message}`);

/** A server on loopback, with the requests that it has had. */
export async function serve(answer) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push({ url: request.url, authorization: request.headers.authorization });
    answer(response, request);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const host = `127.0.0.1:${server.address().port}`;
  return { host, url: `http://${host}/`, requests };
}

export const express = (name: string, ...routes: string[]) => ({
  "package.json": JSON.stringify({ name, dependencies: { express: "4" } }),
  "app.js": `import express from "express";\nconst app = express();\n${routes.join("\n")}\napp.listen(80);\n`,
});

export const client = (...calls: string[]) => ({
  "package.json": '{"name":"web"}',
  "api.js": calls.map((call, at) => `export const call${at} = (id, base) => ${call};\n`).join(""),
});

export const kafka = (name: string, ...lines: string[]) => ({
  "package.json": JSON.stringify({ name, dependencies: { kafkajs: "2" } }),
  "bus.js": `import { Kafka } from "kafkajs";\nconst kafka = new Kafka({});\n${lines.join("\n")}\n`,
});

export const sends = (topic: string) => `export const send = () => kafka.producer().send({ topic: "${topic}" });`;
export const hears = (topic: string) =>
  `export const hear = () => kafka.consumer({}).subscribe({ topic: "${topic}" });`;

export const queries = (...statements: string[]) => ({
  "package.json": '{"name":"reports","dependencies":{"pg":"8"}}',
  "db.js": `import pg from "pg";\nconst db = new pg.Pool();\n${statements.map((sql, at) => `export const query${at} = () => db.query("${sql}");\n`).join("")}`,
});

export const SHOW_ORDER = 'app.get("/orders/:id", function show() {});';
export const ASKS_ORDER = 'fetch("http://orders/orders/" + id)';
