import type { Code, LinkedProgram, Site, SourceFile } from "../../../model/linked.ts";
import { folderOf } from "../../../model/paths.ts";
import { type Detection, placeOf, type TableAccess } from "../../detections.ts";
import { codeOf } from "../../picks.ts";
import { type Emit, type Framework, isFrom, isUntraced, namesOf } from "../../rule.ts";
import { nearest } from "../shared/conventions.ts";
import { ENT, edgesOf, isSchema, schemasOf, tablesOfSchema } from "./ent-schema.ts";

const READS = new Set(namesOf("Query Get GetX"));
const WRITES = new Set(
  namesOf("Create CreateBulk MapCreateBulk Update UpdateOne UpdateOneID Delete DeleteOne DeleteOneID"),
);
const ALONG_EDGE = /^(?:Query|With)([A-Z]\w*)$/;

/** The schema that a call is on: through a type that ent generated for it, or else by the client's field of its name. */
function schemaAt(site: Site, program: LinkedProgram): [schema: Code | undefined, isSure: boolean] {
  const named = (name = ""): Code | undefined =>
    nearest(schemasOf(program).get(name) ?? [], ({ file }) => file.path, site.file.path);
  const [type] = codeOf(site.receiver.filter(({ guessed }) => !guessed));
  if (!type) {
    const written = site.receiver.every(isUntraced) ? site.receiver[0]?.writtenAs : undefined;
    return [written && written.length > 1 ? named(written.at(-1)) : undefined, false];
  }
  // The generated code's own calls are no queries of the application.
  const isGenerated = isFrom(type.file.imports, ENT) && !isSchema(type);
  const isOutside = folderOf(type.file.path) !== folderOf(site.file.path);
  return [
    isGenerated && isOutside ? (named(type.name) ?? named(type.name.replace(/(Client|Query)$/, ""))) : undefined,
    true,
  ];
}

function accessesAt(site: Site, mode: TableAccess["mode"], program: LinkedProgram): Detection[] {
  const [schema, isSure] = schemaAt(site, program);
  const along = ALONG_EDGE.exec(site.name)?.[1]?.toLowerCase();
  const model =
    schema && along ? edgesOf(schema).find(({ name }) => name.replaceAll("_", "") === along)?.target : schema;
  return model
    ? [
        {
          is: "access",
          mode,
          table: { models: [model] },
          by: site,
          at: placeOf(site),
          fallbacks: isSure ? [] : ["possible-link"],
        },
      ]
    : [];
}

const calls =
  (mode: TableAccess["mode"], has: (name: string) => boolean): Emit<SourceFile> =>
  (file, program) =>
    program.sitesNamed(file, { has }).flatMap((site) => accessesAt(site, mode, program));

export const ent: Framework = {
  id: "ent",
  label: "ent",
  docs: "https://entgo.io/docs/schema-annotations",
  uses: ENT,
  rules: [
    { id: "model", extends: ENT, where: isSchema, emit: tablesOfSchema },
    { id: "read", file: /\.go$/, emit: calls("reads", (name) => READS.has(name) || ALONG_EDGE.test(name)) },
    { id: "write", file: /\.go$/, emit: calls("writes", (name) => WRITES.has(name)) },
  ],
};
