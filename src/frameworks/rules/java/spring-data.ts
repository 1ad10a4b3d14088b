import type { Code, Site, SourceFile, Traced, TracedValues } from "../../../model/linked.ts";
import { type Actor, type Detection, placeOf, type TableAccess } from "../../detections.ts";
import { modelTable, sqlDetections } from "../../emit/data.ts";
import { accessesOfQuery } from "../../emit/handed.ts";
import { snakeCase } from "../../names.ts";
import { codeOf } from "../../picks.ts";
import { stringOf, textsOf } from "../../read-text.ts";
import { type Framework, isFrom } from "../../rule.ts";
import { annotationsOf } from "../shared/annotations.ts";
import { fieldsOfAll, type ModelColumn, tiedTo } from "../shared/columns.ts";
import { savedNames } from "../shared/memos.ts";
import { productSymbols } from "../shared/searches.ts";
import { DATA, isEntity, jpqlDetections } from "./jpa.ts";
import { isComputed, JPA, writtenTypeOf } from "./jpa-columns.ts";
import { attribute } from "./picks.ts";

const isRepository = (code: Code): boolean =>
  code.kind === "interface" && code.outsideBases.some((path) => isFrom([path], DATA) && path.endsWith("Repository"));

/** The class that a repository keeps: the first that it, or a repository above it, gives as a type argument. */
const keptBy = (repository: Code): Code[] => codeOf(repository.baseTypeArguments.flat()).slice(0, 1);

function modeOfName(name: string): TableAccess["mode"] | undefined {
  if (/^(save|insert|delete|remove)(?![a-z])/.test(name)) return "writes";
  return /^(find|read|get|query|search|stream|count|exists)(?![a-z])/.test(name) ? "reads" : undefined;
}

/** What a repository's method does: what its query says, or else what its name does. */
function repositoryAccess(repository: Code, name: string, method: Code | undefined, by: Actor): Detection[] {
  const [query] = method ? annotationsOf(method, "Query NativeQuery", DATA) : [];
  const texts = query ? textsOf(attribute()(query)) : [];
  if (query && texts.length > 0) {
    const isJpql =
      query.name === "Query" && isFrom(query.paths, `${DATA}.jpa`) && query.option("nativeQuery")[0]?.literal !== true;
    const isSql = isFrom(query.paths, [`${DATA}.jpa`, `${DATA}.jdbc`, `${DATA}.r2dbc`]);
    const found = texts.flatMap((text) =>
      isJpql ? jpqlDetections(text, query.file, by) : isSql ? sqlDetections(text, by) : [],
    );
    if (found.length > 0) return found;
  }
  const mode = modeOfName(name);
  return mode ? [{ is: "access", mode, table: { models: keptBy(repository) }, by }] : [];
}

const INHERITED = `save saveAll saveAndFlush saveAllAndFlush delete deleteById deleteAll deleteAllById deleteAllInBatch
  deleteAllByIdInBatch deleteInBatch findAll findById findByIdOrNull findAllById findOne findBy getOne getById getReferenceById existsById exists count`;

const repositoriesOf = productSymbols("Spring Data repositories", "java", isRepository);

const repositoryMethods = savedNames("Spring Data methods", (program) => {
  const repositories = repositoriesOf(program);
  const declared = repositories.flatMap((each) => [each, ...each.ancestors]).flatMap(({ members }) => members);
  return repositories.length > 0 ? [...INHERITED.split(/\s+/), ...declared.map(({ name }) => name)] : [];
});

const repositoriesIn = (term: TracedValues): Code[] => codeOf(term).filter(isRepository);

const isSpringsOwn = ({ paths }: Traced): boolean =>
  paths.some((path) => isFrom([path], DATA) && path.endsWith("Repository()"));

const isKept = (code: Code): boolean => isEntity(code) || relationalMarks(code).length > 0;

/** A repository that is still generic keeps what its first type argument says. */
function accessesAt(site: Site): Detection[] {
  const [method] = codeOf(site.callee);
  const own = repositoriesIn(site.receiver).filter((repository) =>
    repository.baseTypeArguments.flat().some(({ instanceOf }) => instanceOf && !isBound(instanceOf)),
  );
  if (own.length > 0) return own.flatMap((repository) => repositoryAccess(repository, site.name, method, site));
  const [models, mode] = [
    codeOf(site.receiver.flatMap(({ typeArguments }) => typeArguments[0] ?? [])).filter(isKept),
    modeOfName(site.name),
  ];
  return mode && models.length > 0 ? [{ is: "access", mode, table: { models }, by: site }] : [];
}

/** What a type variable is bounded by. */
const isBound = (code: Code): boolean =>
  !isKept(code) &&
  (code.kind === "interface" ||
    code.traits.includes("abstract") ||
    annotationsOf(code, "MappedSuperclass", JPA).length > 0);

function repositoryCalls(file: SourceFile): Detection[] {
  return file.program
    .sitesNamed(file, repositoryMethods(file.program))
    .filter(({ receiver }) => repositoriesIn(receiver).length > 0 || receiver.some(isSpringsOwn))
    .flatMap((site) =>
      accessesOfQuery(site, { read: accessesAt, mode: modeOfName(site.name) }).map((each) => ({
        at: placeOf(site),
        ...each,
      })),
    );
}

const relationalMarks = (code: Code): Site[] => annotationsOf(code, "Table", `${DATA}.relational`);

/** A field that holds other entities has its key in their table. */
const relationalColumns = (code: Code): ModelColumn[] =>
  fieldsOfAll([code, ...code.ancestors]).flatMap((field) => {
    const mark = (names: string): Site[] => annotationsOf(field, names, DATA);
    const [named, type] = [stringOf(mark("Column").flatMap(attribute())), writtenTypeOf(field)];
    if (
      mark("Transient MappedCollection Embedded").length > 0 ||
      isComputed(field) ||
      /\bstatic\b|^(Mutable)?(Set|List|Map)</.test(type ?? "")
    )
      return [];
    return {
      name: named ?? snakeCase(field.name),
      conventional: !named,
      type,
      primaryKey: mark("Id").length > 0,
      ...tiedTo(field),
    };
  });

export const springData: Framework = {
  id: "spring-data",
  label: "Spring Data",
  docs: "https://docs.spring.io/spring-data/jpa/reference/jpa/query-methods.html",
  uses: [DATA],
  rules: [
    {
      id: "model",
      symbol: (code) => code.kind === "class" && relationalMarks(code).length > 0,
      emit: (code) =>
        modelTable(
          code,
          relationalMarks(code).flatMap(attribute("name")),
          snakeCase(code.name),
          relationalColumns(code),
        ),
    },
    {
      id: "query",
      symbol: isRepository,
      emit: (repository) =>
        repository.members
          .filter(
            ({ id, kind, signature, returned }) =>
              id && kind === "method" && !/^(default|static)\b/.test(signature) && returned.length === 0,
          )
          .flatMap((method) =>
            repositoryAccess(repository, method.name, method, method).map((each) => ({ ...each, at: placeOf(method) })),
          ),
    },
    { id: "query", file: /\.(java|kt)$/, emit: repositoryCalls },
  ],
};
