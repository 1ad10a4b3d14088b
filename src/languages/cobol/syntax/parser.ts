import { isName, type Token } from "../text/tokens.ts";
import { DataReader, levelOf } from "./data.ts";
import { parametersIn, StatementReader } from "./statements.ts";
import type { CobolProcedure, CobolProgram, ParsedPrograms } from "./tree.ts";
import { closedBy, KEYWORDS, RARE_VERBS, VERBS, verbsUsedAsNames } from "./words.ts";

/** A copybook starts in no division, and its first sentences tell which it is for. */
type Division = "unknown" | "IDENTIFICATION" | "ENVIRONMENT" | "DATA" | "PROCEDURE";

const DATA_SECTIONS = /^(FILE|WORKING-STORAGE|LOCAL-STORAGE|LINKAGE|SCREEN|REPORT|COMMUNICATION)$/;
const ENVIRONMENT_HEADERS = /^(CONFIGURATION|INPUT-OUTPUT|(FILE|I-O)-CONTROL|SPECIAL-NAMES|(SOURCE|OBJECT)-COMPUTER)$/;
const DEEPEST_PROGRAMS = 50;

const procedureOf = (
  kind: CobolProcedure["kind"],
  start: number,
  more: Partial<CobolProcedure> = {},
): CobolProcedure => ({
  kind,
  start,
  end: start,
  actions: [],
  isDeclarative: false,
  effects: new Set(),
  assignments: 0,
  abends: [],
  ...more,
});

/** Reads any tokens to their end. What fits no rule is passed over, up to the next verb or period. */
class Parser {
  readonly parsed: ParsedPrograms = { programs: [], problems: [], idioms: [] };
  private at = 0;
  private division: Division = "unknown";
  private divisionStart: number | undefined;
  private startsSentence = true;
  private lastClause = "";
  private inDeclaratives = false;
  private program!: CobolProgram;
  private data!: DataReader;
  private statements!: StatementReader;
  /** The programs that have not ended, outermost first. */
  private readonly open: CobolProgram[] = [];
  private readonly names: Set<string>;
  private readonly ended = new Set<string>();

  constructor(private readonly tokens: Token[]) {
    for (const [at, { word }] of tokens.entries())
      if (word === "END" && tokens[at + 1]?.word === "PROGRAM") this.ended.add(nameKey(tokens[at + 2]));
    this.names = verbsUsedAsNames(tokens);
    this.beginProgram(undefined);
  }

  private readonly mark = (idiom: string, { line }: Token): void => void this.parsed.idioms.push([idiom, line]);

  private isVerb(word: string): boolean {
    return VERBS.has(word) && !this.names.has(word);
  }

  private wordAt(offset: number): string {
    return this.tokens[this.at + offset]?.word ?? "";
  }

  private complain(token: Token | undefined, message: string): void {
    this.parsed.problems.push({ line: token?.line, message });
  }

  private beginProgram(name: Token | undefined, more: Partial<CobolProgram> = {}): void {
    const start = name ? (this.divisionStart ?? this.at) : this.at;
    // Only a program that has an end marker can hold another.
    if (
      this.open.length > 0 &&
      (!this.ended.has(nameKey(this.open.at(-1)?.name)) || this.open.length > DEEPEST_PROGRAMS)
    )
      this.open.pop();
    const own = procedureOf("program", start, { name });
    this.program = {
      name,
      parent: this.open.at(-1),
      start,
      end: start,
      isCommon: false,
      isFunction: false,
      parameters: [],
      entries: [],
      items: [],
      files: [],
      sortFiles: new Set(),
      procedures: [own],
      ...more,
    };
    if (name) this.open.push(this.program);
    this.parsed.programs.push(this.program);
    this.data = new DataReader(this.program, this.mark);
    this.statements = new StatementReader(this.program, own, this.mark);
    this.divisionStart = undefined;
  }

  /** Extends every open declaration to this place. */
  private extendTo(end: number): void {
    this.statements.scopes.period();
    const last = this.program.procedures.at(-1) as CobolProcedure;
    for (const each of [last, last.section, this.program, ...this.open]) if (each) each.end = end;
  }

  /** The tokens up to and with the next period. */
  private sentence(): Token[] {
    const { tokens, at: start } = this;
    // A copybook may bring the period.
    while (this.at < tokens.length && !/^(period|copy)$/.test((tokens[this.at++] as Token).kind));
    return tokens.slice(start, this.at);
  }

  /** Reads what begins or ends a program or a division, if that stands here. */
  private structure(): boolean {
    const [word, second] = [this.wordAt(0), this.wordAt(1)];
    if (second === "DIVISION" && /^(ID|IDENTIFICATION|ENVIRONMENT|DATA|PROCEDURE)$/.test(word)) {
      if (word.startsWith("ID")) this.divisionStart = this.at;
      this.division = word === "ID" ? "IDENTIFICATION" : (word as Division);
      const header = this.sentence();
      if (word === "PROCEDURE") this.program.parameters = parametersIn(header);
    } else if (word === "PROGRAM-ID" || word === "FUNCTION-ID") this.programId(word === "FUNCTION-ID");
    else if (word === "END" && (second === "PROGRAM" || second === "FUNCTION")) {
      this.extendTo(this.at);
      this.sentence();
      const ended = this.open.pop();
      if (ended) ended.end = this.at;
      this.division = "IDENTIFICATION";
      this.beginProgram(undefined);
    } else if (/^(CLASS|INTERFACE|METHOD)-ID$/.test(word)) {
      this.complain(this.sentence()[0], "Classes and their methods are not read.");
      this.at = this.tokens.length;
    } else return false;
    return true;
  }

  private programId(isFunction: boolean): void {
    const { tokens } = this;
    const index = this.at + (tokens[this.at + 1]?.word === "." ? 2 : 1);
    const name = tokens[index];
    const externalName = tokens[index + 1]?.word === "AS" ? tokens[index + 2] : undefined;
    let end = index + (externalName ? 3 : 1);
    while (/^(IS|COMMON|INITIAL|RECURSIVE|PROGRAM|PROTOTYPE)$/.test(tokens[end]?.word ?? "")) end++;
    const has = (word: string): boolean => tokens.slice(index + 1, end).some((each) => each.word === word);
    this.extendTo(this.divisionStart ?? this.at);
    if (!isName(name) && name?.kind !== "literal") this.complain(tokens[this.at], "The program has no name.");
    else this.beginProgram(has("PROTOTYPE") ? undefined : name, { externalName, isCommon: has("COMMON"), isFunction });
    this.division = "IDENTIFICATION";
    this.at = end;
  }

  private embedded(): void {
    const { tokens, at: start } = this;
    let end = start + 1;
    while (end < tokens.length && !/^(END-)?EXEC$/.test(tokens[end]?.word ?? "")) end++;
    if (tokens[end]?.word !== "END-EXEC") {
      this.complain(tokens[start], "EXEC has no END-EXEC.");
      for (end = start + 1; end < tokens.length && tokens[end]?.kind !== "period" && tokens[end]?.word !== "EXEC"; )
        end++;
    }
    this.at = end + Number(tokens[end]?.word === "END-EXEC");
    this.statements.embedded(tokens[start] as Token, tokens.slice(start + 1, end));
  }

  /** Reads one entry of the first three divisions. */
  private entry(token: Token): void {
    const { word } = token;
    const [start, level] = [this.at, levelOf(token)];
    if (this.wordAt(1) === "SECTION" && DATA_SECTIONS.test(word)) {
      this.division = "DATA";
      this.data.section(word);
      this.sentence();
    } else if (this.division === "unknown" && ENVIRONMENT_HEADERS.test(word)) this.division = "ENVIRONMENT";
    else if (word === "SELECT") this.data.fileControl(this.sentence());
    else if (/^(FD|SD|RD|CD)$/.test(word)) {
      this.division = "DATA";
      this.data.fileDescription(this.sentence());
    } else if (level !== undefined && this.division !== "ENVIRONMENT") {
      if (this.division === "unknown") this.division = "DATA";
      this.data.item(this.sentence(), level, start);
    } else if (this.division === "unknown" && (this.isVerb(word) || this.isHeader())) this.division = "PROCEDURE";
    else if (this.division === "DATA" && this.tokens[start - 1]?.kind !== "copy") {
      this.complain(token, "This is no data description entry.");
      this.sentence();
    } else if (this.division === "unknown") this.sentence();
    else this.at++;
  }

  private isHeader(): boolean {
    const token = this.tokens[this.at];
    if (!isName(token) || this.isVerb(token.word) || KEYWORDS.has(token.word) || closedBy(token.word)) return false;
    if (token.word === "ELSE") return false;
    return (
      this.wordAt(1) === "SECTION" ||
      (this.tokens[this.at + 1]?.kind === "period" && (!RARE_VERBS.has(token.word) || this.names.has(token.word)))
    );
  }

  private header(name: Token): void {
    const { program, at: start } = this;
    const isSection = this.wordAt(1) === "SECTION";
    this.sentence();
    if (name.word === "DECLARATIVES") {
      this.inDeclaratives = true;
      return;
    }
    this.extendTo(start);
    const last = program.procedures.at(-1) as CobolProcedure;
    const section = isSection ? undefined : last.kind === "section" ? last : last.section;
    const procedure = procedureOf(isSection ? "section" : "paragraph", start, {
      name,
      section,
      isDeclarative: this.inDeclaratives,
    });
    program.procedures.push(procedure);
    this.statements = new StatementReader(program, procedure, this.mark);
  }

  /** The conditional phrase that starts at a place, such as `NOT AT END`. */
  private phraseAt(start: number): { name: string; isNegated: boolean; next: number } | undefined {
    const wordAt = (at: number): string => this.tokens[at]?.word ?? "";
    const isNegated = wordAt(start) === "NOT";
    let at = start + Number(isNegated);
    if (wordAt(at) === "AT" || wordAt(at) === "ON") at++;
    const [name, second] = [wordAt(at) === "END-OF-PAGE" ? "EOP" : wordAt(at), wordAt(at + 1)];
    if (name === "SIZE" ? second !== "ERROR" : !/^(END|INVALID|OVERFLOW|EXCEPTION|EOP)$/.test(name)) return undefined;
    if (name === "END" && /^(PROGRAM|FUNCTION|DECLARATIVES)$/.test(second)) return undefined;
    return { name, isNegated, next: at + (second === "ERROR" || second === "KEY" ? 2 : 1) };
  }

  /** The tokens after this one, up to whatever begins or ends a statement. */
  private operands(): Token[] {
    const { tokens } = this;
    const start = ++this.at;
    for (; this.at < tokens.length; this.at++) {
      const { kind, word } = tokens[this.at] as Token;
      if (kind === "period" || kind === "copy") break;
      // As in `DFHRESP(OVERFLOW)`.
      if (kind !== "word" || tokens[this.at - 1]?.word === "(") continue;
      const pair = `${tokens[this.at - 1]?.word} ${word}`;
      if (this.isVerb(word) && !/^(EXIT PERFORM|TO ENTRY|(XML|JSON) GENERATE|FUNCTION \w+|UNTIL EXIT)$/.test(pair))
        break;
      if (word === "ELSE" || word === "WHEN" || closedBy(word) || this.phraseAt(this.at)) break;
      if (word === "NEXT" ? this.wordAt(1) === "SENTENCE" : word === "END" || this.wordAt(1) === "DIVISION") break;
    }
    return tokens.slice(start, this.at);
  }

  /** Reads a statement, or a word that divides or ends one. */
  private clause(token: Token): void {
    const { word } = token;
    const { statements } = this;
    const [closed, phrase] = [closedBy(word), this.phraseAt(this.at)];
    if (word === "USE") this.operandsToPeriod();
    else if (this.isVerb(word) || RARE_VERBS.has(word)) statements.statement(token, this.operands());
    else if (word === "WHEN") {
      statements.scopes.when(this.wordAt(1) === "OTHER", !/^(WHEN|EVALUATE|SEARCH)$/.test(this.lastClause));
      statements.condition(this.operands());
    } else if (phrase) {
      statements.phrase(phrase.name, phrase.isNegated);
      this.at = phrase.next;
    } else if (word === "NEXT" && this.wordAt(1) === "SENTENCE") {
      this.program.procedures.at(-1)?.actions.push({ is: "next sentence" });
      this.at += 2;
    } else if (word === "END" && this.wordAt(1) === "DECLARATIVES") {
      this.inDeclaratives = false;
      this.at += 2;
    } else if (closed || word === "ELSE") {
      if (closed) statements.scopes.end(closed);
      else statements.scopes.otherwise();
      this.at++;
    } else {
      // Copied text may start a statement that goes on here.
      if (this.tokens[this.at - 1]?.kind !== "copy") this.complain(token, "This starts no statement.");
      this.operands();
    }
    this.lastClause = word;
  }

  private operandsToPeriod(): void {
    while (this.at < this.tokens.length && this.tokens[this.at]?.kind !== "period") this.at++;
  }

  parse(): ParsedPrograms {
    const { tokens } = this;
    while (this.at < tokens.length) {
      const token = tokens[this.at] as Token;
      if (token.kind === "period" || token.kind === "copy") {
        if (token.kind === "period" && this.division === "PROCEDURE") this.statements.scopes.period();
        else if (this.division === "PROCEDURE") (this.program.procedures.at(-1) as CobolProcedure).hasGap = true;
        this.startsSentence = true;
        this.at++;
      } else if (token.word === "EXEC") {
        this.embedded();
        // Most translators accept it without a closing period.
        this.startsSentence = true;
      } else if (this.structure()) this.startsSentence = true;
      else if (this.division !== "PROCEDURE") this.entry(token);
      else if (this.startsSentence && this.isHeader()) this.header(token);
      else {
        this.startsSentence = false;
        this.clause(token);
      }
    }
    this.extendTo(tokens.length);
    return this.parsed;
  }
}

/** A program's name, with or without quotes, as it is compared. */
export const nameKey = (token: Token | undefined): string =>
  (token?.written ?? "").replace(/["']/g, "").trim().toUpperCase();

export const parse = (tokens: Token[]): ParsedPrograms => new Parser(tokens).parse();
