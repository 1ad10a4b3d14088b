import { memoize } from "../../../model/collections.ts";
import type { Access } from "../../../model/graph.ts";
import type { BindingContext, BindingSource, Bound } from "../../contract/binder.ts";
import { CONDITION_NAME } from "../syntax/data.ts";
import { parse } from "../syntax/parser.ts";
import type { CobolProgram, DataItem, Name } from "../syntax/tree.ts";
import { expand, type Library } from "../text/copying.ts";
import { lex, type Token } from "../text/tokens.ts";
import { copyForm } from "../workspace.ts";
import { CallLinker } from "./calls.ts";
import { Names } from "./names.ts";
import { Output, type OwnerNames } from "./output.ts";
import { ownersOf, ProcedureLinker } from "./procedures.ts";
import { ResourceLinker } from "./resources.ts";
import { importedBy } from "./targets.ts";
import { Values } from "./values.ts";

const tokensOf = (source: BindingSource): Token[] => lex(source.text()).tokens;

function libraryIn(context: BindingContext): Library {
  const importsOf = memoize((file: string) => importedBy(context, file));
  return (file, { name, library }) => {
    const found = importsOf(file)(name, copyForm(library));
    if (!found || found === "system") return found;
    return { file: found.source.path, tokens: context.perFile(tokensOf, found.source), guessed: found.guessed };
  };
}

/** Binds the programs of one file, with their copybooks in place. */
class ProgramBinder {
  private readonly names = new Names();
  private readonly values: Values;
  private readonly calls: CallLinker;

  constructor(
    programs: CobolProgram[],
    private readonly out: Output,
    private readonly isComplete: boolean,
  ) {
    this.values = new Values(programs, this.names);
    this.calls = new CallLinker(programs, this.values, out);
  }

  /** To test or set a condition is to test or set the item that it stands under. */
  private refer(owners: OwnerNames, at: Token, items: DataItem[], access?: Access, areRivals = false): void {
    const rule = areRivals ? "several-bindings" : "scope";
    for (const item of items) {
      for (const { name } of item.level === CONDITION_NAME && item.parent ? [item, item.parent] : [item]) {
        const to = this.out.symbolOf(name);
        const written = at.word === name?.word ? at.written : name?.written;
        const place = at.word === name?.word ? at : { ...at, replaced: true };
        if (to) this.out.use(owners, place, { kind: "reference", name: written, to, rule, access }, name);
      }
    }
  }

  private data(program: CobolProgram, owners: OwnerNames, name: Name, access?: Access): void {
    const { token } = name;
    const items = this.names.items(program, name);
    this.refer(owners, token, items, access, items.length > 1);
    if (items.length > 0 || !this.isComplete) return;
    const to = { unresolved: token.written, absent: true };
    this.out.use(owners, token, { kind: "reference", name: token.written, to, rule: "unknown-name" });
  }

  /** A group that is filled by a `COPY` uses what that brings, since no symbol has a parent in another file. */
  private addToGroup(program: CobolProgram, { name, parent }: DataItem): void {
    let group = parent;
    while (group && !group.name) group = group.parent;
    const to = group && group.name?.origin?.file !== name?.origin?.file ? this.out.symbolOf(name) : undefined;
    if (name && to) this.out.use([group?.name, program.name], name, { kind: "reference", to, rule: "scope" });
  }

  add(program: CobolProgram): void {
    const { names, values, out } = this;
    const procedures = new ProcedureLinker(program, names, out, this.isComplete);
    const resources = new ResourceLinker(program, names, values, out, (...use) => this.refer(...use));
    for (const item of program.items) {
      this.addToGroup(program, item);
      for (const name of item.mentions) this.data(program, [item.name, item.parent?.name, program.name], name);
    }
    for (const { name } of program.parameters) this.data(program, [program.name], { token: name, qualifiers: [] });
    for (const procedure of program.procedures) {
      const owners = ownersOf(program, procedure);
      for (const action of procedure.actions) {
        if (action.is === "data") this.data(program, owners, action.name, action.access);
        else if (action.is === "call") this.calls.add(program, owners, action);
        else if (action.is === "file") resources.file(owners, action);
        else if (action.is === "resource") resources.resource(owners, action);
        else if (action.is === "sql") resources.sql(owners, action);
        else procedures.add(procedure, action);
      }
    }
    procedures.addFallingThrough();
    this.addEntry(program);
  }

  private addEntry({ name, parent, returnsToTransaction, isFunction }: CobolProgram): void {
    const target = this.out.symbolOf(name);
    if (!name || !target || parent || isFunction) return;
    const seenAt = { file: target.file, line: name.line };
    this.out.bound.entries.push(
      returnsToTransaction
        ? { target, kind: "app", reason: "carries on a conversation with a CICS terminal", seenAt }
        : { target, kind: "main", reason: "is a program that nothing here calls", seenAt, unlessCalled: true },
    );
  }
}

export function bindPrograms(source: BindingSource, context: BindingContext): Bound {
  const { tokens, copied, isComplete } = expand(source.path, tokensOf(source), libraryIn(context));
  const { programs, problems } = parse(tokens);
  const out = new Output(source, context);
  // A copybook by itself lacks the program around it.
  const binder = new ProgramBinder(programs, out, isComplete && problems.length === 0 && source.facts.isWhole === true);
  for (const program of programs) binder.add(program);
  return { ...out.bound, copied: [...copied] };
}
