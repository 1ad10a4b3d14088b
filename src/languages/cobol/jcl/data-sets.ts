import type { Fallback } from "../../../model/grounding.ts";
import type { Statement } from "../../../model/linked.ts";
import type { SymbolAddress } from "../../contract/binder.ts";
import type { AccessMode } from "../syntax/tree.ts";
import type { DataDefinition, JobStep } from "./expansion.ts";
import { listOf, unwrapped } from "./statements.ts";
import { isBuildStep, modeByName, namedByCommands } from "./utilities.ts";

export interface DataSetUse {
  name: string;
  mode: AccessMode;
  /** Absent where a control statement names the data set. */
  definition?: DataDefinition;
  /** The paragraph that does it. */
  through?: SymbolAddress;
  doubt?: Fallback;
}

/** Libraries of code, work space and control statements, which pass nothing from one step to the next. */
const NO_DATA =
  /^(STEPLIB|JOBLIB|SYSLIB|SYSLIN|SYSLMOD|SYSPROC|SYSEXEC|SYSTSIN|SYSMDECK|SYSUDUMP|SYSABEND|CEEDUMP|DBRMLIB|DFSRESLB|DFSVSAMP|IMS|PROCLIB|SORTLIB|SORTWK\w*|ISP\wLIB)$/;

/** Finds the data sets of one job's steps, in their order. */
export class DataSets {
  /** By the paths that a later statement may refer back by. */
  private readonly earlier = new Map<string, string>();

  constructor(private readonly job: string) {}

  /** The generations of a group are one data set, and a temporary one is its job's alone. */
  private nameOf(step: JobStep, { parameters }: DataDefinition): string | undefined {
    const written = unwrapped(parameters.get("DSN") ?? parameters.get("DSNAME") ?? "").toUpperCase();
    if (written === "" || written === "NULLFILE" || parameters.get("")?.toUpperCase() === "DUMMY") return undefined;
    if (!written.startsWith("*.")) return written.replace(/\([+-]?\d+\)$/, "").replace(/^&&/, () => `${this.job}.&&`);
    const tried = [step.path, step.path.slice(0, -1), []].map((path) => [...path, written.slice(2)].join("."));
    return tried.map((path) => this.earlier.get(path)).find(Boolean);
  }

  /** `accesses` are those of the step's program to its files, by their DD names. */
  of(step: JobStep, accesses: ReadonlyMap<string, Statement<SymbolAddress>[]>): DataSetUse[] {
    if (isBuildStep(step)) return [];
    const commands = namedByCommands(step);
    const uses: DataSetUse[] = commands
      .filter(({ isDefinition }) => !isDefinition)
      .map(({ name, mode }) => ({ name, mode }));
    const commanded = new Map(
      commands.filter(({ isDefinition }) => isDefinition).map(({ name, mode }) => [name, mode]),
    );
    for (const [dd, definitions] of step.definitions) {
      for (const [at, definition] of definitions.entries()) {
        const name = this.nameOf(step, definition);
        if (name === undefined) continue;
        if (at === 0) this.earlier.set([...step.path, dd].join("."), name);
        const [byProgram, mode] = [accesses.get(dd), commanded.get(dd) ?? modeByName(step, dd)];
        if (byProgram)
          for (const each of byProgram)
            uses.push({ name, definition, mode: each.mode ?? "reads", through: each.by, doubt: each.doubt });
        else if (mode) uses.push({ name, definition, mode });
        else if (!NO_DATA.test(dd) && !(dd === "SYSIN" && name.endsWith(")"))) {
          const status = listOf(unwrapped(definition.parameters.get("DISP") ?? ""))[0]?.toUpperCase() || "NEW";
          const isMade = status === "NEW" || status === "MOD";
          uses.push({
            name,
            definition,
            mode: isMade ? "writes" : "reads",
            doubt: isMade ? undefined : "by-disposition",
          });
        }
      }
    }
    return uses;
  }
}
