import { dependentsOf, type Reached, SPREADING } from "../../graph/dependents.ts";
import { indexed } from "../../graph/indexed.ts";
import type { SymbolRecord } from "../../model/graph.ts";
import { isConvention } from "../../model/rules.ts";
import type { FoundChange } from "../changes.ts";
import { isAdminPage, labelOf } from "./guesses.ts";
import { isValue, startUpOf } from "./start-up.ts";
import type { Suite } from "./suite.ts";

/** A file at which tracing by symbol stops. The tests that load it are chosen. */
export interface DeadEnd {
  /** Follows "which", said of the file. */
  why: string;
  /** Something other than an import may load it, so that all of its project's tests are chosen. */
  isAmbient: boolean;
}

const TOOL_CONFIG = /(^|\/)([^/]+\.(config|conf|workspace)|\.\w+rc)\.\w+$/;
const SETTINGS = /(^|\/)(settings|config)(\/|\.\w+$)/;

/** Where tracing stops, by file. Each end is judged alone, whatever tests were traced along other routes. */
export function deadEndsOf(
  suite: Suite,
  reached: Reached[],
  untested: FoundChange[],
  blind: string[],
): Map<string, DeadEnd> {
  const { graph } = suite;
  const { symbol: symbolOf, edgesFrom, edgesTo, isTest } = indexed(graph);
  const { handlers, makers } = startUpOf(graph);
  const ends = new Map<string, DeadEnd>();
  const note = (file: string, why: string, isAmbient: boolean): void => {
    if (!ends.has(file) || (isAmbient && !ends.get(file)?.isAmbient)) ends.set(file, { why, isAmbient });
  };
  const isUnused = (id: string): boolean => !dependentsOf(graph).hasAny(id, SPREADING.body);
  const isServed = (file: string): boolean =>
    suite.isInApplication(file) && !isTest(file) && !suite.programs().has(file);
  /** A decorator, an outside base or a convention's hook hands it to a framework. */
  const isHandedOver = ({ id, line, kind }: SymbolRecord): boolean =>
    edgesFrom(id).some(
      (edge) => edge.line < line || (kind === "class" && (edge.kind === "inherit" || isConvention(edge.rule))),
    );

  for (const file of blind) note(file, "could not be read in full", !isTest(file) && !suite.isAuxiliary(file));
  for (const node of reached) {
    const { id, file, depth } = node;
    const isChanged = depth === 0;
    const symbol = symbolOf(id);
    if (TOOL_CONFIG.test(file) && !isTest(file)) note(file, "configures a tool", true);
    else if (id === file) {
      const isTemplate = indexed(graph).languageOf(file)?.isTemplate;
      if (isTemplate && isUnused(id)) note(file, "is rendered by code that was not found", isServed(file));
      else if (isChanged) note(file, "changed", suite.familyOf(file) !== undefined && isServed(file));
      else if (!isTemplate) note(file, "runs changed code as it loads", isServed(file));
    } else if (suite.isHelper(file)) {
      // A base class's `setUp` is called by the runner, and by no code.
      if (isUnused(id)) note(file, "is test code that the runner calls", false);
    } else if (!symbol || isTest(id) || handlers.has(id) || isAdminPage(suite, id)) continue;
    else if (makers.has(id)) note(file, "starts the application", isServed(file));
    else if (isValue(symbol) && SETTINGS.test(file) && isServed(file))
      note(file, `sets ${labelOf(node)} for a framework to read`, true);
    else if (!isUnused(id)) continue;
    else if (isValue(symbol) && !isChanged) note(file, "runs changed code as it loads", isServed(file));
    else if (isHandedOver(symbol) && isServed(file)) note(file, `hands ${labelOf(node)} to a framework`, true);
  }
  for (const change of untested) {
    const { id, file, kind } = change;
    // A new function that nothing calls cannot break a test, but a new method may be a hook.
    if (change.change === "added" && kind !== "method") continue;
    const isUnexplained = edgesTo(id).length === 0 && isUnused(id) && !handlers.has(id);
    note(
      file,
      `holds ${labelOf(change)}, which no test could be traced to`,
      isUnexplained && suite.mayLoadUnseen(file) && !suite.programs().has(file),
    );
  }
  return ends;
}
