import type { Code, LinkedProgram, Site, SourceFile, TracedValues } from "../../../model/linked.ts";
import { type Node, placeOf } from "../../detections.ts";
import { chainOf, codeOf, itemsOf, type Pick } from "../../picks.ts";
import { type CallMatch, type Emit, isFrom, matches, namesOf, type Rule } from "../../rule.ts";
import { routerNodes } from "../shared/made-routers.ts";
import { saved } from "../shared/memos.ts";
import { productCalls, productFiles } from "../shared/searches.ts";

export const PYTHON_FILE = /\.py$/;

/** The routers that a call is on. An application that is known only by its type is still at the root. */
export function routersOf(site: Site): Node[] | undefined {
  const { receiver } = site;
  const nodes = routerNodes(receiver, site);
  return nodes.length === 0 && receiver.some(({ paths }) => paths.some((path) => /\.(Flask|FastAPI)\(\)$/.test(path)))
    ? undefined
    : nodes;
}

export const routersAt =
  (of: Pick): Pick<Node[]> =>
  (site) =>
    routerNodes(of(site), site);

/** A class's own attribute, and not one that it inherits. */
export const ownValue = (code: Code | undefined, name: string): TracedValues =>
  code?.fields.filter((field) => field.name === name).flatMap(({ value }) => value) ?? [];

export const innerClass = (code: Code, name: string): Code | undefined =>
  code.members.find((each) => each.name === name);

/** The calls in all the product's code that a match describes. */
export function callsIn(program: LinkedProgram, match: CallMatch): Site[] {
  return productCalls(program, "python", match.call).filter((site) => matches(site, match));
}

const functionAround = ({ owner }: Site): object | undefined =>
  owner && /^(function|method|property)$/.test(owner.kind) ? owner.key : undefined;

/** The calls of some names that stand in the same function as a call, or like it in none. */
export const callsBeside = (site: Site, names: string): Site[] =>
  site.file.program
    .sitesNamed(site.file, new Set(namesOf(names)))
    .filter((each) => functionAround(each) === functionAround(site));

/** A call of an outside class, or of one of the project's own that extends it. */
export function constructions(id: string, from: string, call: string, emit: Emit<Site>): Rule[] {
  const isIt = (path: string): boolean => namesOf(call).some((name) => path.endsWith(`.${name}`));
  return [
    { id, call, from, emit },
    {
      id,
      extends: from,
      where: (code) => code.outsideBases.some(isIt),
      emit: (code, program) =>
        productCalls(program, "python", code.name)
          .filter((site) => codeOf(site.callee).includes(code))
          .flatMap((site) => emit(site, program).map((each) => ({ at: placeOf(site), ...each }))),
    },
  ];
}

/** Where a receiver comes from that FastAPI's `Depends` hands in, or that a function keeps on Flask's `g`. */
function suppliedPaths(site: Site): string[] {
  return chainOf(site).flatMap((link) => {
    if (link.name === "Depends")
      return codeOf(link.args[0] ?? []).flatMap(({ returned }) => itemsOf(returned).flatMap(({ paths }) => paths));
    const keepers = isFrom(link.paths, "flask.g") ? link.receiver.flatMap(({ calls }) => calls) : [];
    return keepers.flatMap(({ callee }) => codeOf(callee)).flatMap(({ sites }) => sites.flatMap(({ paths }) => paths));
  });
}

const SUPPLIERS = ["fastapi.Depends", "fastapi.params.Depends", "flask.g"];

/** Whether a call fits a match, on an object that reaches the code in one of those ways. */
export const isSupplied = (site: Site, { from, where }: CallMatch): boolean =>
  isFrom(site.paths, SUPPLIERS) && isFrom(suppliedPaths(site), from) && (where?.(site) ?? true);

/** The rule, and the same for an object that reaches the code in one of those ways. */
export const alsoSupplied = (rule: CallMatch & { id: string; emit: Emit<Site> }): Rule[] => [
  rule,
  { ...rule, from: SUPPLIERS, on: undefined, where: (site: Site) => isSupplied(site, rule) },
];

/** The name that a file is imported by, taking the folder above its outermost package as the root. */
export function moduleNameOf({ path }: SourceFile, program: LinkedProgram): string {
  const parts = path.replace(PYTHON_FILE, "").split("/");
  let start = parts.length - 1;
  while (start > 0 && program.file([...parts.slice(0, start), "__init__.py"].join("/"))) start--;
  return parts
    .slice(start)
    .join(".")
    .replace(/\.__init__$/, "");
}

const filesEndingIn = saved("Python files by ending", (program, ending) =>
  productFiles(program, "python").flatMap(({ path }) => (path === ending || path.endsWith(`/${ending}`) ? path : [])),
);

/** The file that a dotted name in a string stands for: the nearest that the name fits, in no further package. */
export function moduleNamed(name: string, from: SourceFile, program: LinkedProgram): SourceFile | undefined {
  const stem = name.replaceAll(".", "/");
  const distance = (root: string): number =>
    (program.file(`${root}__init__.py`) ? 1e6 : 0) + (from.path.startsWith(root) ? -root.length : 1e3 + root.length);
  const [nearest] = [`${stem}.py`, `${stem}/__init__.py`]
    .flatMap((ending) =>
      filesEndingIn(program, ending)
        .flatMap((path) => program.file(path) ?? [])
        .map((file) => ({ file, distance: distance(file.path.slice(0, -ending.length)) })),
    )
    .sort((a, b) => a.distance - b.distance);
  return nearest?.file;
}
