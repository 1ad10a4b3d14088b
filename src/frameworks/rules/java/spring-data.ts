import type { Code, Site, SourceFile, Term } from "../../../model/linked.ts";
import { modelTable, sqlSightings } from "../../emit/data.ts";
import { snakeCase } from "../../names.ts";
import { codeOf } from "../../picks.ts";
import { textsOf } from "../../read-text.ts";
import { type Framework, isFrom } from "../../rule.ts";
import type { Access, Actor, Sighting } from "../../sightings.ts";
import { annotationsOf, placeOf, productFiles } from "../shared/annotations.ts";
import { perProgram } from "../shared/memos.ts";
import { DATA, jpqlSightings } from "./jpa.ts";
import { attribute } from "./picks.ts";

const isRepository = (code: Code): boolean =>
  code.kind === "interface" && code.outsideBases.some((path) => isFrom([path], DATA) && path.endsWith("Repository"));

/** The class that a repository keeps: the first that it, or a repository above it, gives as a type argument. */
const keptBy = (repository: Code): Code[] => codeOf(repository.baseTypeArguments.flat()).slice(0, 1);

function modeOfName(name: string): Access["mode"] | undefined {
  if (/^(save|insert|delete|remove)(?![a-z])/.test(name)) return "writes";
  return /^(find|read|get|query|search|stream|count|exists)(?![a-z])/.test(name) ? "reads" : undefined;
}

/** What a repository's method does: what its query says, or else what its name does. */
function repositoryAccess(repository: Code, name: string, method: Code | undefined, by: Actor): Sighting[] {
  const [query] = method ? annotationsOf(method, "Query NativeQuery", DATA) : [];
  const texts = query ? textsOf(attribute()(query)) : [];
  if (query && texts.length > 0) {
    const isJpql =
      query.name === "Query" && isFrom(query.paths, `${DATA}.jpa`) && query.option("nativeQuery")[0]?.literal !== true;
    const isSql = isFrom(query.paths, [`${DATA}.jpa`, `${DATA}.jdbc`, `${DATA}.r2dbc`]);
    const found = texts.flatMap((text) =>
      isJpql ? jpqlSightings(text, query.file, by) : isSql ? sqlSightings(text, by) : [],
    );
    if (found.length > 0) return found;
  }
  const mode = modeOfName(name);
  return mode ? [{ is: "access", mode, table: { models: keptBy(repository) }, by }] : [];
}

const INHERITED = `save saveAll saveAndFlush saveAllAndFlush delete deleteById deleteAll deleteAllById deleteAllInBatch
  deleteAllByIdInBatch deleteInBatch findAll findById findAllById findOne findBy getOne getById getReferenceById existsById exists count`;

const repositoryMethods = perProgram((program) => {
  const repositories = productFiles(program, "java").flatMap(({ symbols }) => symbols.filter(isRepository));
  const declared = repositories.flatMap((each) => [each, ...each.ancestors]).flatMap(({ members }) => members);
  return new Set(repositories.length > 0 ? [...INHERITED.split(/\s+/), ...declared.map(({ name }) => name)] : []);
});

const repositoriesIn = (term: Term): Code[] => codeOf(term).filter(isRepository);

function repositoryCalls(file: SourceFile): Sighting[] {
  return file.program.sitesNamed(file, repositoryMethods(file.program)).flatMap((site) =>
    repositoriesIn(site.receiver).flatMap((repository) => {
      const [method] = codeOf(site.callee);
      return repositoryAccess(repository, site.name, method, site).map((each) => ({ ...each, at: placeOf(site) }));
    }),
  );
}

const relationalMarks = (code: Code): Site[] => annotationsOf(code, "Table", `${DATA}.relational`);

export const springData: Framework = {
  id: "spring-data",
  label: "Spring Data",
  docs: "https://docs.spring.io/spring-data/jpa/reference/jpa/query-methods.html",
  uses: [DATA],
  rules: [
    {
      id: "model",
      symbol: (code) => code.kind === "class" && relationalMarks(code).length > 0,
      emit: (code) => modelTable(code, relationalMarks(code).flatMap(attribute("name")), snakeCase(code.name)),
    },
    {
      id: "query",
      symbol: isRepository,
      emit: (repository) =>
        repository.members
          .filter(({ kind, signature }) => kind === "method" && !/^(default|static)\b/.test(signature))
          .flatMap((method) =>
            repositoryAccess(repository, method.name, method, method).map((each) => ({ ...each, at: placeOf(method) })),
          ),
    },
    { id: "query", file: /\.java$/, emit: repositoryCalls },
  ],
};
