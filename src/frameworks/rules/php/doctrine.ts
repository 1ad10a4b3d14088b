import type { Code, LinkedProgram, Site, SourceFile, TracedValues } from "../../../model/linked.ts";
import { type Detection, placeOf, type TableAccess } from "../../detections.ts";
import { changesAt, modelTable } from "../../emit/data.ts";
import { snakeCase } from "../../names.ts";
import { arg, chainOf, codeOf, originsOf } from "../../picks.ts";
import { stringOf, textsOf } from "../../read-text.ts";
import { type Emit, type Framework, isFrom } from "../../rule.ts";
import type { SchemaChange, TableChange } from "../../table-shapes.ts";
import { edited, HOLE, isWhole } from "../../text.ts";
import { fieldsOfAll, type ModelColumn, settingOf, tiedTo, typeBeforeName } from "../shared/columns.ts";
import { perProgram, saved } from "../shared/memos.ts";
import { callsRunBy } from "../shared/migrations.ts";
import { allCallsIn, attributesOf, classesWhere, classNamed, methodOf, PHP_FILE } from "./syntax.ts";

const MIGRATION = "Doctrine\\Migrations\\AbstractMigration";

const mapping = (code: Pick<Code, "decorators">, name: string): Site | undefined =>
  attributesOf(code, `Doctrine\\ORM\\Mapping\\${name}`)[0];

/** Doctrine's own default keeps the class's name. Symfony's recipe sets the other strategy. */
const usesUnderscores = saved("Doctrine's naming", ({ tree }) =>
  tree.paths.some(
    (path) =>
      /config\/(.*\/)?(doctrine|config)\.ya?ml$/.test(path) &&
      /naming_strategy:.*underscore/.test(tree.text(path) ?? ""),
  ),
);

function columnsOf(code: Code, program: LinkedProgram): ModelColumn[] {
  const lenders = code.ancestors.filter((each) => !mapping(each, "Entity"));
  return fieldsOfAll([code, ...lenders]).flatMap((field) => {
    const relation = mapping(field, "ManyToOne") ?? mapping(field, "OneToOne");
    const column = mapping(field, relation ? "JoinColumn" : "Column");
    if (relation ? relation.optionNames.includes("mappedBy") : !column) return [];
    const [own, named] = [
      field.name.replace("$", ""),
      stringOf(column && arg(0, "name")(column))?.replace(/[`"]/g, ""),
    ];
    const target = relation ? arg(0, "targetEntity")(relation) : [];
    const models = [
      ...codeOf([...target, ...field.type]),
      classNamed(program, stringOf(target) ?? "", code.file.path) ?? [],
    ].flat();
    return {
      name: named ?? `${usesUnderscores(program) ? snakeCase(own) : own}${relation ? "_id" : ""}`,
      conventional: !named,
      type: relation ? undefined : (stringOf(column?.option("type")) ?? typeBeforeName(field)?.replace("?", "")),
      nullable: settingOf(column?.option("nullable")) ?? relation !== undefined,
      primaryKey: mapping(field, "Id") !== undefined,
      references: relation && { models },
      ...tiedTo(field),
    };
  });
}

const entity: Emit<Code> = (code, program) => {
  const sharesTable = (parent: Code): boolean => {
    const inheritance = mapping(parent, "InheritanceType");
    return !!inheritance && stringOf(arg(0, "value")(inheritance)) === "SINGLE_TABLE";
  };
  const owner = code.ancestors.find(sharesTable) ?? code;
  const table = mapping(owner, "Table");
  const named = textsOf(table && arg(0, "name")(table)).map((text) =>
    edited(text, (name) => name.replace(/[`"]/g, "")),
  );
  const joins = code.fields.flatMap((field) => mapping(field, "JoinTable") ?? []);
  return [
    ...modelTable(code, named, usesUnderscores(program) ? snakeCase(owner.name) : owner.name, columnsOf(code, program)),
    ...joins.flatMap((site) =>
      textsOf(arg(0, "name")(site)).map((name): Detection => ({ is: "table", name, at: placeOf(site) })),
    ),
  ];
};

const doctrineClasses = classesWhere(
  "Doctrine classes",
  (code) => mapping(code, "Entity") !== undefined || isFrom(code.outsideBases, "Doctrine"),
);

/** Each repository's entity: the one that names it, or that its constructor hands on. */
const entitiesByRepository = perProgram((program) => {
  const pairs = doctrineClasses(program).flatMap((code): [Code | undefined, Code | undefined][] => {
    const named = mapping(code, "Entity")?.option("repositoryClass") ?? [];
    const repository = codeOf(named)[0] ?? classNamed(program, stringOf(named) ?? "", code.file.path);
    const calls = isFrom(code.outsideBases, "Doctrine") ? (methodOf(code, "__construct")?.sites ?? []) : [];
    const handed = calls.filter(({ name }) => name === "__construct").flatMap(({ args }) => codeOf(args[1] ?? []));
    return [
      [repository, code],
      [code, handed.find((each) => mapping(each, "Entity"))],
    ];
  });
  return new Map(pairs.filter((pair): pair is [Code, Code] => pair.every(Boolean)));
});

const isManager = ({ paths }: Site): boolean =>
  paths.some((path) =>
    /^Doctrine\\.*(Manager(Interface|Registry)?|Registry)\(\)|\.getdoctrine\(\)|^Doctrine\\.*\.getentitymanager\(\)/.test(
      path,
    ),
  );

function repositoryEntities(program: LinkedProgram, term: TracedValues): Code[] {
  const own = codeOf(term).flatMap((code) => entitiesByRepository(program).get(code) ?? []);
  const asked = originsOf(term).filter((call) => call.name === "getRepository" && isManager(call));
  return [...own, ...asked.flatMap(({ args }) => codeOf(args[0] ?? []))];
}

/** A builder selects, unless it is told to change what it finds. */
function builtQuery(program: LinkedProgram, site: Site): [TableAccess["mode"], Code[]] {
  const chain = chainOf(site);
  const start = chain.find(({ name }) => name === "createQueryBuilder");
  const named = chain
    .filter(({ name }) => /^(from|update|delete)$/.test(name))
    .flatMap(({ args }) => codeOf(args[0] ?? []));
  const entities = !start ? [] : isManager(start) ? named : repositoryEntities(program, start.receiver);
  return [chain.some(({ name }) => /^(update|delete)$/.test(name)) ? "writes" : "reads", entities];
}

/** `Order::class` may stand for a name. */
const dqlOf = (term: TracedValues): string =>
  term[0]?.parts?.map(dqlOf).join("") ??
  (term[0]?.code ? `${term[0].code.file.packageName ?? ""}\\${term[0].code.name}` : (stringOf(term) ?? HOLE));

/** DQL names classes where SQL names tables. A statement that changes rows changes those of the first. */
function writtenQuery(program: LinkedProgram, site: Site): [TableAccess["mode"], Code[]] {
  const dql = dqlOf(arg(0, "dql")(site));
  const named = [...dql.matchAll(/\b(?:FROM|JOIN|UPDATE|DELETE(?:\s+FROM)?)\s+([\w\\]+)\s/gi)].map(([, name = ""]) =>
    classNamed(program, name, site.file.path),
  );
  const changes = /^\s*(UPDATE|DELETE)\b/i.test(dql);
  return [changes ? "writes" : "reads", (changes ? named.slice(0, 1) : named).flatMap((code) => code ?? [])];
}

/** The entities that a value is typed as, or was found as before a call. */
function entitiesIn(program: LinkedProgram, term: TracedValues, site: Site): Code[] {
  const found = originsOf(term).filter(
    (call) => /^find(OneBy\w*)?$/.test(call.name) && call.line <= site.line && call !== site,
  );
  return [...codeOf(term), ...found.flatMap((call) => foundBy(program, call))];
}

/** An entity that was loaded needs no `persist`: what its setters changed is written by the next `flush`. */
const changedBefore = (program: LinkedProgram, flush: Site): Code[] =>
  (flush.owner ?? flush.file).sites
    .filter(({ name, line }) => /^set[A-Z]/.test(name) && line <= flush.line)
    .flatMap((setter) => entitiesIn(program, setter.receiver, setter));

function accessAt(program: LinkedProgram, site: Site): [TableAccess["mode"], Code[]] | undefined {
  const { name } = site;
  const isFinder = /^(find(All|(One)?By\w*)?|count(By\w+)?|matching)$/.test(name);
  if (!(isFinder || /^(persist|remove|flush|createQuery|createQueryBuilder|from|update|delete)$/.test(name)))
    return undefined;
  if (codeOf(site.callee).length > 0) return undefined;
  if (isFinder) return ["reads", foundBy(program, site)];
  if (name === "persist" || name === "remove")
    return isManager(site) ? ["writes", entitiesIn(program, site.args[0] ?? [], site)] : undefined;
  if (name === "flush") return isManager(site) ? ["writes", changedBefore(program, site)] : undefined;
  if (name === "createQuery") return isManager(site) ? writtenQuery(program, site) : undefined;
  return builtQuery(program, site);
}

function foundBy(program: LinkedProgram, site: Site): Code[] {
  const ofRepository = repositoryEntities(program, site.receiver);
  return ofRepository.length === 0 && site.name === "find" && isManager(site)
    ? codeOf(site.args[0] ?? [])
    : ofRepository;
}

const access =
  (wanted: TableAccess["mode"]): Emit<SourceFile> =>
  (file, program) => {
    const found = allCallsIn(file).flatMap((site) => {
      const [mode, models = []] = accessAt(program, site) ?? [];
      return models.length > 0 ? [{ site, mode, models }] : [];
    });
    const changing = found.filter(({ site }) => /^(update|delete)$/.test(site.name));
    const unread = new Set(changing.flatMap(({ site }) => chainOf(site).slice(1)).map(({ key }) => key));
    return found
      .filter(({ site, mode }) => mode === wanted && !unread.has(site.key))
      .map(({ site, models }) => ({ is: "access", mode: wanted, table: { models }, by: site, at: placeOf(site) }));
  };

function changesOf(site: Site): SchemaChange[] {
  const at = placeOf(site);
  return textsOf(site.args[0]).flatMap((text): SchemaChange[] => {
    if (site.name === "addSql") return changesAt(text, at);
    const change: TableChange = site.name === "createTable" ? { does: "create", columns: [] } : { does: "drop" };
    return isWhole(text) ? [{ ...change, table: text.value, at }] : [];
  });
}

const migration: Emit<Code> = (code) => {
  const steps = callsRunBy(methodOf(code, "up")).filter(({ name }) => /^(addSql|createTable|dropTable)$/.test(name));
  return [{ is: "migration", form: "step", changes: steps.flatMap(changesOf) }];
};

export const doctrine: Framework = {
  id: "doctrine",
  label: "Doctrine",
  docs: "https://www.doctrine-project.org/projects/doctrine-orm/en/current/reference/basic-mapping.html",
  uses: ["Doctrine", "doctrine"],
  rules: [
    { id: "model", symbol: (code) => code.kind === "class" && !!mapping(code, "Entity"), emit: entity },
    { id: "table", extends: MIGRATION, emit: migration },
    { id: "read", file: PHP_FILE, emit: access("reads") },
    { id: "write", file: PHP_FILE, emit: access("writes") },
  ],
};
