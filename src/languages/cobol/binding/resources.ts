import { groupBy, memoize } from "../../../model/collections.ts";
import type { Fallback } from "../../../model/grounding.ts";
import { fileOffer } from "../offers.ts";
import { hostVariables } from "../syntax/embedded.ts";
import type {
  AccessMode,
  CobolProgram,
  DataItem,
  DataOperand,
  FileControl,
  Name,
  StatementAction,
} from "../syntax/tree.ts";
import { spelt, type Token } from "../text/tokens.ts";
import type { Names } from "./names.ts";
import type { Output, OwnerNames } from "./output.ts";
import { offeredTo } from "./targets.ts";
import type { HeldTexts, Values } from "./values.ts";

/** A file has one description for each kind of its records. */
const MOST_RECORDS = 100;

type ActionOf<Kind extends StatementAction["is"]> = Extract<StatementAction, { is: Kind }>;

/** A reader of SQL would take the pieces of `:TOTAL-FROM-BILL` for keywords. */
const sqlOf = (tokens: Token[]): string =>
  spelt(tokens, ({ kind, word }) => (kind === "literal" ? "''" : /.-|^:./.test(word) ? "?" : word));

/** IBM allows a comment and a letter for the file's organisation before the DD name: `UT-S-NAME`. */
const ddNameOf = (word: string): string => word.replace(/^(?:.*-)?(?:S|AS)-|^(?:UT|UR|DA|VSAM)-(?:\w-)?/, "");

const doubtOf = ({ texts, isOpen }: HeldTexts): Fallback | undefined =>
  texts.length > 1 ? "several-values" : isOpen ? "default-value" : undefined;

/** What one program does to files, tables and queues. */
export class ResourceLinker {
  private readonly cursors = new Map<string, Token[]>();
  private readonly written = new Set<string | undefined>();
  private readonly controlsOf = memoize((program: CobolProgram) => groupBy(program.files, ({ name }) => name.word));
  private readonly recordsOf = memoize((program: CobolProgram) =>
    groupBy(
      program.items.filter(({ parent }) => !parent),
      ({ file }) => file,
    ),
  );

  constructor(
    private readonly program: CobolProgram,
    private readonly names: Names,
    private readonly values: Values,
    private readonly out: Output,
    private readonly refer: (owners: OwnerNames, at: Token, items: DataItem[], access: "reads" | "sets") => void,
  ) {
    for (const action of program.procedures.flatMap(({ actions }) => actions)) {
      if (action.is === "file" && action.mode === "writes") this.written.add(this.fileNamedBy(action));
      if (action.is !== "sql" || action.tokens[0]?.word !== "DECLARE") continue;
      const query = action.tokens.findIndex(({ word }) => word === "FOR");
      if (query > 0) this.cursors.set(action.tokens[1]?.word ?? "", action.tokens.slice(query + 1));
    }
  }

  private fileNamedBy({ name, byRecord }: ActionOf<"file">): string | undefined {
    return byRecord ? this.names.items(this.program, name)[0]?.file : name.token.word;
  }

  /** One statement for each name that an operand may hold, and one more if it may hold others. */
  private named(owners: OwnerNames, at: Token, kind: string, mode: AccessMode, held: HeldTexts, written: string): void {
    for (const text of held.texts) this.out.statement(owners, at, { kind, mode, text, doubt: doubtOf(held) });
    if (held.isOpen) this.out.statement(owners, at, { kind, mode, text: written, isUnknown: true });
  }

  private assignedTo(program: CobolProgram, { assigned, isDynamic }: FileControl): HeldTexts {
    if (!assigned) return { texts: [], isOpen: true };
    const operand: DataOperand = { token: assigned, qualifiers: [] };
    const isItem = isDynamic !== false && this.names.items(program, operand).length > 0;
    if (assigned.kind === "literal" || isItem) return this.values.of(program, operand);
    return { texts: /^(KEYBOARD|DISPLAY)$/.test(assigned.word) ? [] : [ddNameOf(assigned.word)], isOpen: false };
  }

  file(owners: OwnerNames, action: ActionOf<"file">): void {
    const [name, at] = [this.fileNamedBy(action), action.name.token];
    let home: CobolProgram | undefined = this.program;
    while (home && !this.controlsOf(home).has(name ?? "")) home = home.parent;
    const control = home && this.controlsOf(home).get(name ?? "")?.[0];
    // To open a file for output is to empty it, which is all that some programs do.
    const mode = action.mode ?? (action.empties && !this.written.has(name) ? "writes" : undefined);
    if (action.fills)
      this.refer(
        owners,
        at,
        this.recordsOf(home ?? this.program)
          .get(name)
          ?.slice(0, MOST_RECORDS) ?? [],
        "sets",
      );
    if (home && control?.status) this.refer(owners, at, this.names.items(home, control.status), "sets");
    if (!mode || home?.sortFiles.has(name ?? "") || !(control || this.program.name)) return;
    const held = home && control ? this.assignedTo(home, control) : { texts: [], isOpen: true };
    this.named(owners, at, "file", mode, held, control?.name.written ?? at.written);
  }

  resource(owners: OwnerNames, { kind, mode, operand }: ActionOf<"resource">): void {
    const { token } = operand;
    const held = this.values.of(this.program, operand);
    this.named(owners, token, kind, mode, held, token.written);
    for (const name of kind === "cics file" ? held.texts : []) {
      const defined = offeredTo(this.out.source, this.out.context, fileOffer(name));
      const doubt =
        doubtOf(held) ?? (defined.some(({ rule }) => rule !== "program-name") ? "possible-link" : undefined);
      for (const { parameters: [text] = [] } of defined)
        if (text) this.out.statement(owners, token, { kind: "cics data set", mode, text, doubt });
    }
  }

  sql(owners: OwnerNames, { tokens }: ActionOf<"sql">): void {
    const [first, second, third] = tokens;
    if (!first) return;
    const verb = first.word;
    const tell = (text: string, doubt?: Fallback): void =>
      this.out.statement(owners, first, { kind: "sql", text, doubt });
    const tellUnknown = (text: string): void =>
      this.out.statement(owners, first, { kind: "sql", text, isUnknown: true });
    if (verb === "OPEN" || verb === "FETCH") {
      const query = tokens.map(({ word }) => this.cursors.get(word)).find(Boolean);
      if (query) tell(sqlOf(query));
      else if (this.program.name) tellUnknown(`${verb} ${second?.written ?? ""}`);
      for (const { name } of query && verb === "OPEN" ? hostVariables(query) : [])
        this.refer(owners, first, this.names.items(this.program, name), "reads");
    } else if (verb === "PREPARE" || second?.word === "IMMEDIATE") {
      const literal: Name[] = third?.kind === "literal" ? [{ token: third, qualifiers: [] }] : [];
      const operand = hostVariables(tokens).at(-1)?.name ?? literal[0];
      const held = operand ? this.values.of(this.program, operand) : { texts: [], isOpen: true };
      for (const text of held.texts) tell(text, doubtOf(held));
      if (held.isOpen) tellUnknown(verb);
    } else if (verb === "DECLARE") {
      const table = tokens.findIndex(({ word }) => word === "TABLE");
      if (table < 2 || tokens[table + 1]?.word !== "(") return;
      // It stands where it is written, since many programs copy one declaration.
      const text = `CREATE TABLE IF NOT EXISTS ${sqlOf(tokens.slice(1, table))} ${sqlOf(tokens.slice(table + 1))}`;
      const file = first.origin?.file ?? this.out.source.path;
      this.out.bound.statements.push({ kind: "sql", text, by: { id: file, file }, at: { file, line: first.line } });
    } else tell(verb === "SET" || verb === "VALUES" ? `SELECT ${sqlOf(tokens.slice(1))}` : sqlOf(tokens));
  }
}
