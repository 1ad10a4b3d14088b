import type { Use } from "../languages/contract/facts.ts";
import type { OutsideName } from "../model/outgoing.ts";
import type { FileEdges } from "./edges.ts";
import type { Answer } from "./values.ts";

/** Past this many calls, a chain says more of a builder's style than of what is used. */
const MOST_CALLS = 3;

/** Collects what one file names of outside packages, which another repository may turn out to offer. */
export class OutsideNames {
  private readonly found = new Map<string, OutsideName>();
  private readonly standard = new Set<string>();

  constructor(private readonly out: FileEdges) {
    const { unit } = out;
    if (unit.test) return;
    for (const [index, resolution] of unit.resolutions.entries()) {
      const request = unit.facts.imports[index];
      if (resolution.scope !== "external" || !request) continue;
      if (resolution.standard) this.standard.add(resolution.package);
      else if (!request.silent && !request.tentative)
        this.note(resolution.package, resolution.path, unit.path, request.line);
    }
  }

  /** Whether the file has named any so far, its imports first. */
  get hasPackages(): boolean {
    return this.found.size > 0;
  }

  add(use: Use, answers: Answer[]): void {
    const { unit } = this.out;
    const value = answers[0]?.value;
    if (value?.is !== "external" || answers.length > 1 || unit.test) return;
    if (!value.package || this.standard.has(value.package) || value.path.split("()").length > MOST_CALLS + 1) return;
    // A default import has the path of its module, and only its import tells the two apart.
    const isDefault = use.target.is === "import" && use.target.name && use.target.name === unit.rules.defaultExport;
    const path = isDefault ? `${value.path}.${unit.rules.defaultExport}` : value.path.replace(/(\(\))+$/, "");
    this.note(value.package, path, this.out.ownerOf(use), use.line);
  }

  private note(name: string, path: string, code: string, line: number): void {
    const key = `${path}\0${code}`;
    if (!this.found.has(key)) this.found.set(key, { package: name, path, code, file: this.out.unit.path, line });
  }

  all(): OutsideName[] {
    return [...this.found.values()];
  }
}
