import type { Site, TracedValues } from "../../../model/linked.ts";
import { folderOf, joinPath } from "../../../model/paths.ts";
import { imageName, productOf } from "../../../model/products.ts";
import type { DeclaredResource, Detection } from "../../detections.ts";
import { arg, chainOf, originsOf } from "../../picks.ts";
import { stringOf } from "../../read-text.ts";
import type { Emit, Framework } from "../../rule.ts";

const from = ["DistributedApplication", "IDistributedApplicationBuilder", "Aspire.Hosting"];

const STORES: Record<string, string> = {
  AddPostgres: "PostgreSQL",
  AddAzurePostgresFlexibleServer: "PostgreSQL",
  AddMySql: "MySQL",
  AddSqlServer: "SQL Server",
  AddAzureSqlServer: "SQL Server",
  AddOracle: "Oracle",
  AddSqlite: "SQLite",
  AddMongoDB: "MongoDB",
  AddRedis: "Redis",
  AddAzureRedis: "Redis",
  AddValkey: "Valkey",
  AddGarnet: "Garnet",
  AddKafka: "Kafka",
  AddRabbitMQ: "RabbitMQ",
  AddNats: "NATS",
  AddElasticsearch: "Elasticsearch",
};

/** Their second argument is a folder, or a file in it. */
const PROGRAMS =
  "AddProject AddCSharpApp AddNpmApp AddNodeApp AddViteApp AddJavaScriptApp AddYarnApp AddPnpmApp AddPythonApp AddUvicornApp AddGolangApp AddDockerfile";
const RESOURCES = `${Object.keys(STORES).join(" ")} ${PROGRAMS} AddContainer AddYarp`;
const DECLARING = new Set(RESOURCES.split(" "));

const nameOf = (site: Site): string | undefined => stringOf(arg(0, "name")(site));

/** What a resource is made from. */
function originOf(site: Site): Partial<DeclaredResource> {
  const second = stringOf(site.args[1]);
  if (site.name === "AddContainer") {
    const image = imageName(second ?? "") || undefined;
    return { image, product: productOf(image ?? "") };
  }
  if (!PROGRAMS.split(" ").includes(site.name)) return { product: STORES[site.name] };
  const project = /(\w+)\(\)$/.exec(site.typeArguments[0]?.[0]?.paths[0] ?? "")?.[1];
  if (project || second === undefined) return { project };
  const { tree } = site.file.program;
  const path = joinPath(folderOf(site.file.path), second.replaceAll("\\", "/"));
  return { folder: tree.isFolder(path) ? path : tree.file(path) && folderOf(path) };
}

const resource: Emit<Site> = (site) => {
  const name = nameOf(site);
  return name ? [{ is: "resource", name, ...originOf(site) }] : [];
};

/** A database or an endpoint stands for the resource that it was taken from. */
const resourcesOf = (term: TracedValues): string[] =>
  originsOf(term).flatMap((made) => {
    const declaring = chainOf(made).find(({ name }) => DECLARING.has(name));
    return (declaring && nameOf(declaring)) ?? [];
  });

const dependency: Emit<Site> = (site) => {
  // A service is also told of its own callers, so that it can send a browser back to them.
  if (site.name === "WithEnvironment" && /callback|redirect|client$/i.test(nameOf(site) ?? "")) return [];
  const others = resourcesOf(site.args.flat());
  return resourcesOf(site.receiver).flatMap((name) =>
    others.map((needs): Detection => ({ is: "dependency", name, needs })),
  );
};

export const aspire: Framework = {
  id: "aspire",
  label: "Aspire",
  docs: "https://learn.microsoft.com/dotnet/aspire/fundamentals/app-host-overview",
  rules: [
    { id: "resource", call: RESOURCES, from, on: /^(?!.*\.Services\b)/, emit: resource },
    { id: "reference", call: "WithReference WaitFor WaitForCompletion WithEnvironment", from, emit: dependency },
  ],
};
