import { dependentsOf, type ReachedNode, SPREADING } from "../../graph/dependents.ts";
import { indexed } from "../../graph/indexed.ts";
import type { SymbolRecord } from "../../model/graph.ts";
import { isConvention } from "../../model/rules.ts";
import type { FoundChange } from "../changes.ts";
import { labelOf } from "./guesses.ts";
import { isFrameworksTemplate, isTagLibrary, isValue, startUpOf } from "./start-up.ts";
import type { Suite } from "./suite.ts";

/** A file at which tracing by symbol stops. The tests that load it are chosen. */
export interface DeadEnd {
  /** The reason, worded to follow the file's name or "which": "configures a tool". */
  why: string;
  /** Something other than an import may load it, so that all of its project's tests are chosen. */
  affectsAllTests: boolean;
}

const TOOL_CONFIG = /(^|\/)([^/]+\.(config|conf|workspace)|\.\w+rc)\.\w+$/;
const SETTINGS = /(^|\/)(settings|config)(\/|\.\w+$)/;

/**
 * The files at which tracing stops. Each is judged alone, whatever tests were traced along other routes. `unreached`
 * are the changes that no test is known to lead to.
 */
export function deadEndsOf(
  suite: Suite,
  reached: ReachedNode[],
  unreached: FoundChange[],
  unreadFiles: string[],
): Map<string, DeadEnd> {
  const { graph } = suite;
  const { symbol: symbolOf, edgesFrom, edgesTo, isTest } = indexed(graph);
  const startUp = startUpOf(graph);
  const ends = new Map<string, DeadEnd>();
  const note = (file: string, why: string, affectsAllTests: boolean): void => {
    if (!ends.has(file) || (affectsAllTests && !ends.get(file)?.affectsAllTests))
      ends.set(file, { why, affectsAllTests });
  };
  const isUnused = (id: string): boolean => !dependentsOf(graph).hasAny(id, SPREADING.body);
  // A client in another language is reached by requests, which its own tests don't send to this code.
  const families = new Set(reached.flatMap(({ depth, file }) => (depth === 0 ? [suite.familyOf(file)] : [])));
  const isSameFamily = (file: string): boolean =>
    !suite.familyOf(file) || families.has(undefined) || families.has(suite.familyOf(file));
  const isApplicationCode = (file: string): boolean =>
    suite.isInApplication(file) && isSameFamily(file) && !isTest(file) && !suite.programs().has(file);
  /** Whether a framework may call a symbol, because of a decorator, a base class or a convention. */
  const isCalledByFramework = ({ id, line, kind, file, parent }: SymbolRecord): boolean =>
    !isTagLibrary(file) &&
    !(kind === "class" && parent) &&
    edgesFrom(id).some(
      (edge) =>
        (edge.line < line && kind !== "property") ||
        (kind === "class" && (edge.kind === "inherit" || isConvention(edge.rule))),
    );

  for (const file of unreadFiles) note(file, "could not be read in full", !isTest(file) && !suite.isAuxiliary(file));
  for (const node of reached) {
    const { id, file, depth } = node;
    const isChanged = depth === 0;
    const symbol = symbolOf(id);
    if (TOOL_CONFIG.test(file) && !isTest(file)) note(file, "configures a tool", true);
    else if (id === file) {
      const isTemplate = indexed(graph).languageOf(file)?.isTemplate;
      if (isTemplate && isUnused(id))
        note(
          file,
          "is rendered by code that was not found",
          isApplicationCode(file) && (isChanged || !isFrameworksTemplate(file)),
        );
      else if (isChanged) note(file, "changed", suite.familyOf(file) !== undefined && isApplicationCode(file));
      else if (!isTemplate)
        note(file, "runs changed code as it loads", isApplicationCode(file) && !startUp.isServed(id));
    } else if (suite.isHelper(file)) {
      // A base class's `setUp` is called by the runner, and by no code.
      if (isUnused(id)) note(file, "is test code that the runner calls", false);
    } else if (!symbol || isTest(id) || startUp.isServed(id)) continue;
    else if (startUp.applicationFactories.has(id)) note(file, "starts the application", isApplicationCode(file));
    else if (isValue(symbol) && SETTINGS.test(file) && isApplicationCode(file))
      note(file, `sets ${labelOf(node)} for a framework to read`, true);
    else if (!isUnused(id)) continue;
    else if (isValue(symbol) && !isChanged) note(file, "runs changed code as it loads", isApplicationCode(file));
    else if (isCalledByFramework(symbol) && isApplicationCode(file))
      note(file, `hands ${labelOf(node)} to a framework`, true);
  }
  for (const change of unreached) {
    const { id, file, kind } = change;
    // A new function that nothing calls cannot break a test, but a new method may be a hook.
    if (change.change === "added" && kind !== "method") continue;
    const isUnexplained =
      edgesTo(id).length === 0 &&
      isUnused(id) &&
      !startUp.isServed(id) &&
      !startUp.isInView(symbolOf(id)?.parent ?? id);
    note(
      file,
      `${change.change === "removed" ? "held" : "holds"} ${labelOf(change)}, which no test could be traced to`,
      isUnexplained && suite.mayLoadUnseen(file) && !suite.programs().has(file),
    );
  }
  return ends;
}
