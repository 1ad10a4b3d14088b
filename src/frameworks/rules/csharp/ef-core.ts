import { unique } from "../../../model/collections.ts";
import type { Code, Site, SourceFile, TracedValues } from "../../../model/linked.ts";
import { isCode, placeOf, type TableAccess } from "../../detections.ts";
import { access, sql, store } from "../../emit/data.ts";
import { queriesOn } from "../../emit/handed.ts";
import { arg, chainOf, codeOf, itemsOf, originsOf } from "../../picks.ts";
import { type Emit, type Framework, isFrom, type Rule } from "../../rule.ts";
import { savedNames } from "../shared/memos.ts";
import { productSymbols } from "../shared/searches.ts";
import { withAsync } from "./attributes.ts";
import {
  argumentsOf,
  configuredBy,
  EF,
  entityTable,
  fluentNames,
  isContext,
  isEntity,
  isInMigration,
  propertyNames,
  SNAPSHOT,
} from "./ef-model.ts";
import { snapshotOf } from "./ef-snapshot.ts";

/** A member that a context inherits is known by its base's name as written. */
const from = [EF, "DbContext", "IdentityDbContext"];

const onSet = /(DbSet`1|\.Set)\(\)\.\w+$/;
const fromSet = /(DbSet`1|\.Set)\(\)\./;
const CHANGES = withAsync("Add AddRange Update UpdateRange Remove RemoveRange");
const QUERIES = `GetEnumerator Where Select SelectMany Include OrderBy OrderByDescending GroupBy Join Skip Take Distinct OfType AsNoTracking AsTracking
  AsNoTrackingWithIdentityResolution AsQueryable AsEnumerable AsAsyncEnumerable AsSplitQuery IgnoreQueryFilters TagWith ProjectTo
  ${withAsync("Find First FirstOrDefault Single SingleOrDefault Last LastOrDefault Any All Count LongCount Min Max Sum Average ToList ToArray ToDictionary ForEach Load Contains")}`;

/** The entity of the set that a chain of calls starts from. */
function entityOf(site: Site): Code[] {
  const chain = chainOf(site);
  const set = chain.find(({ name }) => name === "Set");
  if (set) return codeOf(set.typeArguments[0] ?? []);
  return unique(
    chain.flatMap(({ receiver }) => argumentsOf(receiver.filter(({ paths }) => paths[0]?.endsWith("DbSet`1()")))),
  );
}

/** A query gives whole entities that the context watches, unless it has one of these. */
const DETACHES = /^(Select|SelectMany|GroupBy|Join|ProjectTo|AsNoTracking)/;

const loadedInto = (term: TracedValues): Code[] =>
  originsOf(term)
    .filter((made) => !chainOf(made).some(({ name }) => DETACHES.test(name)))
    .flatMap(entityOf);

const entitiesIn = (term: TracedValues): Code[] => unique([...codeOf(itemsOf(term)), ...loadedInto(term)]);

const marksChange = ({ args }: Site): boolean =>
  args.flat().some(({ paths }) => /EntityState\.(Added|Modified|Deleted)$/.test(paths[0] ?? ""));

const entryOf = ({ receiver }: Site): Code[] => originsOf(receiver).flatMap(({ args }) => entitiesIn(args.flat()));

/** Saving writes the entities that the same function has loaded and then set a property of. */
function changedBefore(save: Site): Code[] {
  const { file, line, owner, within } = save;
  return file.program
    .sitesNamed(file, propertyNames(file.program))
    .filter((setter) => setter.line <= line && setter.owner?.key === owner?.key && setter.within?.key === within?.key)
    .flatMap(({ receiver }) => loadedInto(receiver));
}

const isOnContext = ({ receiver }: Site): boolean =>
  codeOf(receiver).some(isContext) || receiver.some(({ paths }) => paths.includes(`${EF}.DbContext()`));

const PROVIDERS = {
  UseNpgsql: "PostgreSQL",
  UseSqlServer: "SQL Server",
  UseSqlite: "SQLite",
  UseMySql: "MySQL",
  UseMySQL: "MySQL",
  UseOracle: "Oracle",
};
const SERVICES = "Microsoft.Extensions.DependencyInjection";

const query = queriesOn((node) => isCode(node) && isEntity(node));

/** Ardalis.Specification's repositories are generic over an entity, and their code is the library's. */
const SPECIFICATION = "Ardalis.Specification";

const keptBy = ({ receiver }: Site): Code[] => [
  ...argumentsOf(receiver),
  ...codeOf(codeOf(receiver).flatMap(({ baseTypeArguments }) => baseTypeArguments.flat())),
];

const onRepository = (id: string, mode: TableAccess["mode"], names: string): Rule =>
  query({
    id,
    call: names.replace(/\w+/g, "$&Async"),
    from: SPECIFICATION,
    or: ({ receiver, callee }) =>
      codeOf(callee).length === 0 && codeOf(receiver).some(({ outsideBases }) => isFrom(outsideBases, SPECIFICATION)),
    mode,
    models: keptBy,
  });

const givesQuery = ({ kind, signature }: Code): boolean =>
  kind === "method" && /^[^(]*\bIQueryable<T\w*>/.test(signature);

const queryMembers = productSymbols("EF query members", "csharp", givesQuery);

const queryGivers = savedNames("EF query names", (program) => queryMembers(program).map(({ name }) => name));

/** A generic repository may hand out its set as a query, for its caller to narrow and run. */
const handedOutQueries: Emit<SourceFile> = (file, program) =>
  program
    .sitesNamed(file, queryGivers(program))
    .filter(({ callee }) => callee.some(({ code, guessed }) => code && !guessed && givesQuery(code)))
    .map((site) => ({
      is: "access",
      mode: "reads",
      table: { models: argumentsOf(site.result) },
      by: site,
      at: placeOf(site),
      fallbacks: ["possible-link"],
    }));

export const efCore: Framework = {
  id: "ef-core",
  label: "EF Core",
  docs: "https://learn.microsoft.com/ef/core/modeling/entity-types",
  uses: [EF],
  callbacks: "Entity OwnsOne OwnsMany UsingEntity AddDbContext AddDbContextPool AddDbContextFactory",
  rules: [
    { id: "model", symbol: isEntity, emit: entityTable },
    {
      id: "model",
      call: "ToTable",
      from: EF,
      where: (site) => !isInMigration(site) && !configuredBy(site),
      emit: (site) => fluentNames(site).map((name) => ({ is: "table", name })),
    },
    onRepository("read", "reads", "GetById GetBySpec FirstOrDefault SingleOrDefault List Count Any"),
    onRepository("write", "writes", "Add AddRange Update UpdateRange Delete DeleteRange"),
    { id: "read", file: /\.cs$/, emit: handedOutQueries },
    { id: "snapshot", extends: SNAPSHOT, emit: snapshotOf },
    query({ id: "read", call: QUERIES, from, on: onSet, mode: "reads", models: entityOf }),
    query({ id: "write", call: CHANGES, from, on: onSet, mode: "writes", models: entityOf }),
    query({
      id: "write",
      call: withAsync("ExecuteDelete ExecuteUpdate"),
      from,
      on: fromSet,
      mode: "writes",
      models: entityOf,
    }),
    query({
      id: "write",
      call: CHANGES,
      from,
      where: isOnContext,
      mode: "writes",
      models: ({ args }) => entitiesIn(args.flat()),
    }),
    query({
      id: "write",
      call: "State",
      from,
      on: /\.Entry\(\)\.State=$/,
      where: marksChange,
      mode: "writes",
      models: entryOf,
    }),
    { id: "write", call: withAsync("SaveChanges"), from, where: isOnContext, emit: access("writes", changedBefore) },
    {
      id: "read",
      call: withAsync("Find"),
      from,
      where: isOnContext,
      emit: access("reads", ({ typeArguments }) => codeOf(typeArguments.flat())),
    },
    {
      id: "sql",
      call: `FromSql FromSqlRaw FromSqlInterpolated SqlQuery SqlQueryRaw ${withAsync("ExecuteSql ExecuteSqlRaw ExecuteSqlInterpolated")}`,
      from,
      emit: sql(arg(0, "sql")),
    },
    ...Object.entries(PROVIDERS).map(([call, product]) => ({
      id: "connection",
      call,
      from: [EF, SERVICES],
      emit: store(product),
    })),
  ],
};
