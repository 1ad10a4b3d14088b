import { expect, test } from "vitest";
import { graphOf } from "../support/repository.ts";
import { describeRelations, relationsOf } from "../support/services.ts";

const doubts = ({ evidence }) => (evidence.fallbacksApplied ? ` (${evidence.fallbacksApplied})` : "");

async function systemOf(files) {
  const graph = await graphOf(files);
  const parts = graph.entities
    .filter(({ kind }) => ["service", "datastore", "package"].includes(kind))
    .map(
      ({ id, folder, technology, grounding }) =>
        `${id}${folder === undefined ? "" : ` in ./${folder}`}${technology ? `: ${technology}` : ""}${doubts(grounding)}`,
    );
  return { graph, parts, links: describeRelations(graph, "depends-on").sort() };
}

test("Compose takes its variables from .env and from defaults, and keeps no other value", async () => {
  const { graph, parts, links } = await systemOf(`
=== .env
STORE=mariadb:11 # the image
RECIPE=./apps/till/Dockerfile
QUEUE_HOST=bus
QUEUE_ADDR="\${QUEUE_HOST}:5672"
TOKEN=correct-horse
=== compose.yaml
services:
  books: { image: "\${STORE}" }
  broker:
    image: \${REGISTRY}/rabbitmq:4
    networks: { back: { aliases: [bus] } }
  till:
    build: { context: ., dockerfile: $RECIPE }
    environment:
      - QUEUE_ADDR
      - TOKEN
      - BOOKS=mysql://\${BOOKS_HOST:-books}/till
      - CORS_ORIGIN=http://hidden
  hidden:
    build: { context: ., dockerfile: $UNSET }
    command: wait-for till:80
=== apps/till/Dockerfile
FROM python
=== apps/till/main.py
pass`);
  expect(parts).toEqual([
    "datastore:books: MariaDB",
    "datastore:broker: RabbitMQ",
    "service:hidden (unset-variable)",
    "service:till in ./apps/till",
  ]);
  expect(links).toEqual(["hidden depends-on till", "till depends-on books (default-value)", "till depends-on broker"]);
  expect(JSON.stringify(graph)).not.toContain("correct-horse");
});

test("extends, include and an override each give a service keys, at their own lines", async () => {
  const { graph, parts, links } = await systemOf(`
=== compose.yml
include: [infra/stores.yml]
services:
  api:
    extends: { file: parts/compose.base.yml, service: python }
  lost: { extends: nowhere, image: acme/lost }
=== compose.override.yml
services:
  api:
    build: { target: dev }
=== parts/compose.base.yml
services:
  python:
    build: ../api
    depends_on:
      - lost
      - cache
=== infra/stores.yml
services:
  cache: { image: valkey }
=== api/Dockerfile
FROM python AS dev
=== api/main.py
pass`);
  expect(parts).toEqual(["datastore:cache: Valkey", "service:api in ./api", "service:lost: lost"]);
  expect(links).toEqual(["api depends-on cache", "api depends-on lost"]);
  expect(graph.relations.find(({ to }) => to === "datastore:cache")).toMatchObject({
    file: "parts/compose.base.yml",
    line: 6,
  });
  expect(graph.warnings).toMatchObject([{ file: "compose.yml", line: 5 }]);
});

test("a compatible store keeps its own name, and serves the original's clients", async () => {
  const { parts, links, graph } = await systemOf(`
=== compose.yml
services:
  api: { build: api }
  cache: { image: valkey/valkey }
  search: { image: opensearchproject/opensearch }
=== api/main.py
import redis
redis.Redis().publish("orders", "placed")`);
  expect(parts).toEqual(["datastore:cache: Valkey", "datastore:search: OpenSearch", "service:api in ./api"]);
  expect(links).toEqual([expect.stringContaining("api depends-on cache")]);
  expect(graph.relations.filter(({ kind }) => kind === "stored-in").map(({ to }) => to)).toEqual(["datastore:cache"]);
});

test("an address in a file that all containers get counts for the one that reads it", async () => {
  const { links } = await systemOf(`
=== common.env
CACHE_URL=redis://cache
=== compose.yml
services:
  cache: { image: redis }
  reader: { build: reader, env_file: common.env }
  other: { build: other, env_file: [{ path: common.env }] }
=== reader/main.py
import os
url = os.environ["CACHE_URL"]
=== other/main.py
pass`);
  expect(links).toEqual(["reader depends-on cache"]);
});

test("what a Dockerfile copies or builds is the code that runs", async () => {
  const { parts, links } = await systemOf(`
=== compose.yml
services:
  first: { build: { context: ., dockerfile: docker/Dockerfile, args: { APP: billing }, target: run } }
  second: { build: { context: ., dockerfile: docker/whole.Dockerfile } }
=== docker/Dockerfile
FROM node AS unused
COPY apps/mail .
FROM node AS build
ARG APP=mail
COPY --chown=node \\
  # its own code
  apps/$APP/package.json ./
COPY ["tools/flags.js", "."]
FROM node AS run
COPY --from=build /apps/mail /app
=== docker/whole.Dockerfile
FROM node
COPY . .
WORKDIR /repo/apps/mail
=== apps/billing/package.json
{}
=== apps/mail/package.json
{}
=== tools/flags.js
export const flags = process.env.FLAGS;`);
  expect(parts).toEqual([
    "package:tools in ./tools",
    "service:first in ./apps/billing",
    "service:second in ./apps/mail",
  ]);
  expect(links).toEqual(["first depends-on tools"]);
});

test("a browser app is a service, even in its server's container; a library and an example are not", async () => {
  const app = (folder, more = "") => `
=== ${folder}/package.json
{ "name": "garden", "dependencies": { "vue": "3" }${more} }
=== ${folder}/index.html
<p></p>
=== ${folder}/main.js
export {};`;
  const { parts } = await systemOf(`
=== compose.yml
services:
  garden: { build: . }
=== Dockerfile
FROM golang
COPY . .
RUN cd ui && npm ci
=== go.mod
module example.com/garden
=== main.go
package main${app("ui")}${app("examples/basic")}${app("kit", ', "exports": "./index.js"')}`);
  expect(parts.filter((part) => part.startsWith("service"))).toEqual([
    "service:garden in ./",
    "service:ui in ./ui: Vue",
  ]);
});

test("a folder that is matched only by its name is marked as a guess", async () => {
  const { parts } = await systemOf(`
=== k8s.yaml
apiVersion: apps/v1
kind: Deployment
metadata: { name: rates }
spec: { template: { spec: { containers: [{ image: acme/rates, envFrom: [{ configMapRef: { name: rates } }] }] } } }
=== src/rates/Dockerfile
FROM gcc
=== a.py
pass`);
  expect(parts).toEqual(["service:rates in ./src/rates (guessed-folder)"]);
});

test("an image runs the Go module whose domain has the image's name, and a test environment is no part of the system", async () => {
  const { parts } = await systemOf(`
=== compose.yml
services: { feeds: { image: acme/feeds } }
=== scripts/test-environments/compose.yml
services: { login: { image: acme/login } }
=== go.mod
module feeds.app/v2
=== main.go
package main
func main() {}`);
  expect(parts).toEqual(["service:feeds in ./ (guessed-folder)"]);
});

const CHART = `
=== a.py
=== chart/Chart.yaml
name: depot
dependencies:
  - { name: postgresql, condition: postgresql.enabled }
  - { name: redis, condition: redis.enabled }
=== chart/values.yaml
redis: { enabled: false }
audit: { enabled: false }
workers: [sorter, packer]
api:
  image: { repository: acme/api }
  env: [{ name: DB_HOST, value: depot-postgresql }]
=== chart/templates/_helpers.tpl
{{/* The release's name. */}}
{{- define "depot.name" -}}
{{- $name := default .Chart.Name .Values.nameOverride }}
{{- if .Values.fullName }}{{ .Values.fullName }}{{ else if contains $name .Release.Name }}{{ .Release.Name | trunc 63 }}{{ else }}other{{ end }}
{{- end }}
=== chart/templates/api.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "outside.labels" . | nindent 2 }}
  name: {{ include "depot.name" . }}-api
spec:
  template:
    spec:
      containers:
        - image: "{{ .Values.api.image.repository }}:{{ .Values.api.image.tag | default (sha256sum .Chart.Name) }}"
          {{- with .Values.api.env }}
          env:
            {{- toYaml . | nindent 12 }}
          {{- end }}
=== chart/templates/workers.yaml
{{- range $worker := .Values.workers }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $worker }}
spec: { template: { spec: { containers: [{ args: [{{ printf "--api=http://%s-api" $.Release.Name | quote }}] }] } } }
{{- end }}
{{- if .Values.audit.enabled }}
---
kind: Deployment
metadata: { name: audit }
{{- end }}`;

test("a Helm chart is filled in from its values, and each fact leads to the template's line", async () => {
  const { graph, parts, links } = await systemOf(CHART);
  expect(parts).toEqual(["datastore:postgresql: PostgreSQL", "service:api: api", "service:packer", "service:sorter"]);
  expect(links).toEqual(["api depends-on postgresql", "packer depends-on api", "sorter depends-on api"]);
  expect(graph.entities.find(({ id }) => id === "service:api").seenAt).toEqual([
    { file: "chart/templates/api.yaml", line: 5 },
  ]);
  expect(graph.relations.find(({ to }) => to === "datastore:postgresql").line).toBe(13);
  expect(graph.warnings).toEqual([]);
});

test("a Helm template that cannot be filled in, or never ends, says so", async () => {
  const { graph, parts } = await systemOf(`${CHART}
=== chart/templates/random.yaml
kind: Job
metadata:
  name: job-{{ randAlpha 4 }}
=== chart/templates/loop.yaml
{{ define "loop" }}${"text ".repeat(40)}{{ include "loop" . }}{{ include "loop" . }}{{ end }}{{ include "loop" . }}`);
  expect(parts).toHaveLength(4);
  expect(new Set(graph.warnings.map(({ file }) => file))).toEqual(
    new Set(["chart/templates/loop.yaml", "chart/templates/random.yaml"]),
  );
});

test("an Aspire host declares services, stores and what each needs", async () => {
  const { parts, links } = await systemOf(`
=== Host/Host.csproj
<Project Sdk="Aspire.AppHost.Sdk/13.0.0" />
=== Host/Program.cs
var builder = DistributedApplication.CreateBuilder(args);
var seeds = builder.AddPostgres("sql").WithDataVolume().AddDatabase("seeds");
var api = builder.AddProject<Projects.Seed_Api>("api").WithReference(seeds);
builder.AddNpmApp("site", "../site").WithEnvironment("API", api.GetEndpoint("http"));
=== Seed.Api/Seed.Api.csproj
<Project Sdk="Microsoft.NET.Sdk.Web" />
=== Seed.Api/Program.cs
var builder = WebApplication.CreateBuilder(args);
builder.Services.AddHealthChecks().AddRedis("lookalike");
=== site/index.js
pass`);
  expect(parts).toEqual(["datastore:sql: PostgreSQL", "service:api in ./Seed.Api", "service:site in ./site"]);
  expect(links).toEqual(["api depends-on sql", "site depends-on api"]);
});

test("a database URL in the settings shows the default store", async () => {
  const { parts } = await systemOf(`
=== settings.py
import sqlalchemy
HELP_URL = "mysql://lookalike"
class Local:
    @property
    def db_url(self):
        return f"sqlite:///{self.path}"`);
  expect(parts.filter((part) => part.startsWith("datastore"))).toEqual(["datastore:sqlite: SQLite (default-value)"]);
});

const workload = (kind, name, container) => `---
apiVersion: apps/v1
kind: ${kind}
metadata: { name: ${name} }
spec: { template: { spec: { containers: [${container}] } } }
`;

test("a workload is a store if the Dockerfile of its name builds one, and a job on a store's image is left out", async () => {
  const { parts, links } = await systemOf(`
=== k8s/all.yaml
${workload("StatefulSet", "vault", "{ image: acme/vault }")}${workload("Job", "seed", "{ image: postgres }")}
${workload("Deployment", "teller", "{ image: acme/teller, envFrom: [{ configMapRef: { name: links } }] }")}---
apiVersion: v1
kind: ConfigMap
metadata: { name: links }
data: { DB_HOST: vault }
=== other/links.yaml
apiVersion: v1
kind: ConfigMap
metadata: { name: links }
data: { DB_HOST: elsewhere }
=== vault/Dockerfile
FROM postgres:17
=== a.py
pass`);
  expect(parts).toEqual(["datastore:vault: PostgreSQL (guessed-folder)", "service:teller: teller"]);
  expect(links).toEqual(["teller depends-on vault"]);
});

test("containers that share a project each run their own program, and what they share is a package", async () => {
  const { parts } = await systemOf(`
=== compose.yml
services:
  intake: { build: . }
  sender: { build: . }
  sender-tests: { build: . }
=== go.mod
module example.com/post
=== cmd/intake/main.go
package main
func main() {}
=== cmd/sender/main.go
package main
func main() {}
=== internal/health.go
package internal
import "net/http"
func Serve() { http.HandleFunc("/health", nil) }`);
  expect(parts).toEqual([
    "package:post in ./",
    "service:intake in ./cmd/intake (guessed-folder)",
    "service:sender in ./cmd/sender (guessed-folder)",
  ]);
});

test("a chart in a service's folder is that service, and a Dockerfile's ENV is a default", async () => {
  const { parts, links } = await systemOf(`
=== compose.yml
services:
  menu: { build: menu }
  cache: { image: redis }
=== menu/Dockerfile
FROM python
ENV PORT=80 \\
    CACHE_HOST=cache
COPY static /www
=== menu/static/a.py
pass
=== menu/chart/Chart.yaml
name: cafe-menu-chart
=== menu/chart/templates/all.yaml
${workload("Deployment", "{{ .Release.Name }}", "{ image: acme/cafe }")}`);
  expect(parts).toEqual(["datastore:cache: Redis", "service:menu in ./menu"]);
  expect(links).toEqual(["menu depends-on cache (default-value)"]);
});

test.each([
  ["nginx:stable", "service:draw in ./draw-app: React"],
  ["node:24", "service:draw in ./packages/draw (guessed-folder)"],
])("an image that keeps one app's build runs that app only if it is a web server: %s", async (base, service) => {
  const { parts } = await systemOf(`
    === compose.yml
    services: { draw: { build: . } }
    === Dockerfile
    FROM node:24 AS build
    WORKDIR /opt/code
    COPY . .
    FROM ${base}
    COPY --from=build /opt/code/draw-app/build /srv
    === package.json
    { "name": "workspace", "workspaces": ["draw-app", "packages/*"] }
    === draw-app/package.json
    { "name": "draw-app", "dependencies": { "react": "19", "react-dom": "19", "vite": "7" } }
    === draw-app/index.html
    <script type="module" src="index.tsx"></script>
    === draw-app/index.tsx
    export {};
    === packages/draw/package.json
    { "name": "@acme/draw" }
    === packages/draw/index.ts
    export {};
  `);
  expect(parts.filter((part) => part.startsWith("service:draw "))).toEqual([service]);
});

test("a container that is built on a database's image is a store, and one that only takes its tools is not", async () => {
  const graph = await graphOf({
    "compose.yml": `services:
      db: { build: { context: ., dockerfile: db.Dockerfile } }
      cache: { build: { context: tools, target: Cache } }
      tools: { build: tools }
      backup: { build: backup, depends_on: [db] }
      api: { build: . }`,
    "db.Dockerfile": "\ufefffrom --platform=linux/amd64 postgres:16 as base\r\nFROM base\r\nCOPY init.sql /",
    "backup/Dockerfile": "FROM postgres",
    "tools/Dockerfile": "FROM redis:7 AS cache\nFROM alpine AS mongo\n# FROM mysql\nFROM mongo",
    Dockerfile: "FROM postgres AS client\nFROM node:22\nCOPY --from=client /usr/bin/psql /bin/",
    "app.js": "import express from 'express'; express().get('/a', () => {});",
  });
  expect(graph.entities.map(({ id, technology }) => `${id} ${technology}`)).toEqual([
    "datastore:cache Redis",
    "datastore:db PostgreSQL",
    "endpoint:api:GET /a Express",
    "service:api undefined",
    "service:backup undefined",
    "service:tools undefined",
  ]);
});

test("Kubernetes workloads are services and stores, reached by their Services' names", async () => {
  expect(
    await relationsOf(
      "depends-on exposes reads",
      `
    === api/package.json
    { "name": "api" }
    === api/app.js
    require("express")().get("/ping", () => {});
    === deploy/all.yaml
    apiVersion: apps/v1
    kind: Deployment
    metadata: { name: api }
    spec:
      template:
        spec:
          containers:
            - image: registry.example/api:1
              env:
                - { name: CACHE_HOST, value: cache.default.svc.cluster.local }
                - { name: GREETING, value: redis }
    ---
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: { name: redis }
    spec: { template: { metadata: { labels: { app: r } }, spec: { containers: [{ image: "redis:8" }] } } }
    ---
    apiVersion: v1
    kind: Service
    metadata: { name: cache }
    spec: { selector: { app: r } }
    === chart/templates/x.yaml
    apiVersion: apps/v1
    kind: Deployment
    metadata: { name: {{ .Release.Name }} }
    `,
    ),
  ).toEqual(["api exposes GET /ping", "api depends-on redis", "api reads CACHE_HOST", "api reads GREETING"]);
});
