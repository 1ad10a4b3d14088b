import type { AccessMode } from "../syntax/tree.ts";
import type { LinePiece } from "../text/lines.ts";
import type { JobStep } from "./expansion.ts";
import { listOf, unwrapped } from "./statements.ts";

// What the system's own programs do, by their DD names and control statements.

export const programOf = ({ parameters }: JobStep): string => parameters.get("PGM") ?? "";

export const dataOf = ({ definitions }: JobStep, name: string): LinePiece[] =>
  definitions.get(name)?.flatMap(({ data }) => data) ?? [];

/** Control statements as one text. A line that ends in `-` or `+` goes on in the next. */
const commandsOf = (lines: LinePiece[]): string[] =>
  lines
    .map(({ text }) => text.replace(/\/\*.*/, "").trim())
    .join("\n")
    .replace(/[-+]\n/g, " ")
    .split("\n");

const isTso = (step: JobStep): boolean => /^IKJEFT(01|1A|1B)$/i.test(programOf(step));

/** The programs that a step runs under TSO, Db2 or IMS. */
export function hostedPrograms(step: JobStep): string[] {
  if (/^DFSRRC00$/i.test(programOf(step)))
    return listOf(unwrapped(step.parameters.get("PARM") ?? ""))
      .slice(1, 2)
      .filter(Boolean);
  return (isTso(step) ? commandsOf(dataOf(step, "SYSTSIN")) : []).flatMap(
    (command) => /^(?:RUN\s.*?\bPROG(?:RAM)?\s*|CALL\s[^(]*)\(\s*([\w#$@&]+)/i.exec(command.slice(0, 500))?.[1] ?? [],
  );
}

/** The SQL that a step hands to one of Db2's sample programs. */
export const sqlOf = (step: JobStep): LinePiece[] =>
  hostedPrograms(step).some((name) => /^DSNT(IAD|EP[24]|IAUL)$/i.test(name)) ? dataOf(step, "SYSIN") : [];

export interface NamedDataSet {
  mode: AccessMode;
  /** A DD name, or else the name of a data set. */
  isDefinition: boolean;
  name: string;
}

/** The files that a step's commands to IDCAMS copy, define or delete. */
export function namedByCommands(step: JobStep): NamedDataSet[] {
  if (!/^IDCAMS$/i.test(programOf(step))) return [];
  return commandsOf(dataOf(step, "SYSIN")).flatMap((written): NamedDataSet[] => {
    const command = written.slice(0, 2000).toUpperCase();
    const changed = /^DEF(?:INE)?\s.*?\bNAME\s*\(\s*'?([^\s()']+)|^DEL(?:ETE)?\s+\(?\s*'?([^\s()']+)/.exec(command);
    if (changed) return [{ mode: "writes", isDefinition: false, name: changed[1] ?? changed[2] ?? "" }];
    return [
      ...command.matchAll(/\b(INFILE|IFILE|OUTFILE|OFILE|INDATASET|IDS|OUTDATASET|ODS)\s*\(\s*'?([^\s()']+)/g),
    ].map(([, keyword = "", name = ""]) => ({
      mode: keyword[0] === "I" ? "reads" : "writes",
      isDefinition: keyword.endsWith("FILE"),
      name,
    }));
  });
}

/** Compilers, translators and linkers make programs, and handle none of the application's data. */
export const isBuildStep = (step: JobStep): boolean =>
  /^(IGYCRCTL|IEWL|HEWL\w*|IEWBLINK|ASMA90|IEV90|DFHE[ACDP]P1\$|DSNHPC|IBMZPLI|CCNDRVR)$/i.test(programOf(step));

/** For the utilities whose DD names are fixed. */
export function modeByName(step: JobStep, name: string): AccessMode | undefined {
  const program = programOf(step).toUpperCase();
  if (program === "IEFBR14")
    return /\b(NEW|DELETE|CATLG)\b/i.test(step.definitions.get(name)?.[0]?.parameters.get("DISP") ?? "NEW")
      ? "writes"
      : undefined;
  if (!/^((DF|SYNC)?SORT|ICEMAN|ICEGENER|IEBGENER|IEBCOPY)$/.test(program)) return undefined;
  return /^(SORTIN\w*|SORTJNF\d|SYSUT1)$/.test(name)
    ? "reads"
    : /^(SORTOUT|SORTOF\w+|SYSUT2)$/.test(name)
      ? "writes"
      : undefined;
}
