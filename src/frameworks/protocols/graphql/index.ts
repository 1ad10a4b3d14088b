import type { LinkedProgram } from "../../../model/linked.ts";
import type { Detection } from "../../detections.ts";
import { documentsOf } from "../../readers/document.ts";
import type { Document, Framework, Rule } from "../../rule.ts";
import { resolversInCSharp, resolversInGo, resolversInJava, resolversInPhp, resolversInRust } from "./classes.ts";
import { declaredIn, operationsIn, parsed } from "./documents.ts";
import { embeddedDocuments } from "./embedded.ts";
import { resolversInJavaScript } from "./javascript.ts";
import { resolversInPython } from "./python.ts";
import { resolversInRuby } from "./ruby.ts";
import { senders } from "./senders.ts";

const DOCUMENT = /\.(graphqls?|gql)$/;
const LIBRARY =
  /graphql|\bgql|apollo|urql|-relay|mercurius|pothos|^nexus\b|strawberry|graphene|ariadne|hotchocolate|nuwave/i;

const GRAPHQL = { id: "graphql", label: "GraphQL", docs: "https://graphql.org/learn/" };

function inFile({ path, text }: Document, program: LinkedProgram): Detection[] {
  // A file may hold nothing but comments that import others.
  if (!/^\s*[^#\s]/m.test(text)) return [];
  const [document, start] = [parsed(text), { file: path, line: 1 }];
  if (typeof document !== "number") return [...declaredIn(document, start), ...operationsIn(document, start, path)];
  documentsOf(program).warn(path, "It cannot be read as GraphQL", document);
  return [];
}

export const graphqlContracts: Framework = {
  ...GRAPHQL,
  rules: [{ id: "document", document: DOCUMENT, emit: inFile }],
};

/** A client needs no library, so a server's in any language switches the rules on too. */
const isPresent = (program: LinkedProgram, family: string): boolean =>
  program.projects.some(({ dependencies }) => dependencies.some((name) => LIBRARY.test(name))) ||
  program.workspaceSummaryOf(family).outsidePaths.some((path) => LIBRARY.test(path)) ||
  program.tree.paths.some((path) => DOCUMENT.test(path));

const RESOLVERS: Record<string, Rule[]> = {
  javascript: resolversInJavaScript,
  python: resolversInPython,
  go: resolversInGo,
  java: resolversInJava,
  csharp: resolversInCSharp,
  rust: resolversInRust,
  php: resolversInPhp,
  ruby: resolversInRuby,
};

export function graphqlIn(family: string): Framework[] {
  const resolvers = RESOLVERS[family];
  if (!resolvers) return [];
  const rules = [...embeddedDocuments, ...senders, ...resolvers];
  return [{ ...GRAPHQL, isPresent: (program) => isPresent(program, family), rules }];
}
