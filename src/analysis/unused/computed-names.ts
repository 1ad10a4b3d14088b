import type { Place } from "../../model/services.ts";

/** Code that looks a member or a class up by a name in a variable. */
const REFLECTION =
  /\b(getattr|hasattr|globals|public_send|__send__|send|const_get|constantize|method_exists|class_exists|call_user_func(_array)?|MethodByName|[gG]et(Declared)?Method)\b|\bthis\[|(->|::)[{$]/;

/** The written start of a name that is completed at run time: `"visit_" + kind`, `f"on_{event}"`, `:"do_#{step}"`. */
const PREFIX = /["'`]([A-Za-z_]\w+)(?:["']\s*[+.]\s*[\w$("']|[$#]?\{|%s|\$)/g;
/** Its written end: `kind + "_handler"`, `${kind}Page`. */
const SUFFIX = /(?:\}|%s|[+.]\s*["'])([A-Z_]\w{2,})["'`]/g;

/** Markup writes `UserCard` as `user-card`, PHP ignores case, and code turns `sort_by` into `sortBy`. */
export const looseSpelling = (name: string): string => name.replace(/[-_]/g, "").toLowerCase();

/** Where code that uses reflection puts a name together from parts. */
export class ComputedNames {
  private readonly prefixes = new Map<string, Place>();
  private readonly suffixes = new Map<string, Place>();

  read(file: string, text: string): void {
    if (!REFLECTION.test(text)) return;
    for (const [at, code] of text.split("\n").entries()) {
      const note = (parts: Map<string, Place>, pattern: RegExp): void => {
        for (const part of [...code.matchAll(pattern)].map(([, written = ""]) => looseSpelling(written)))
          if (part && !parts.has(part)) parts.set(part, { file, line: at + 1 });
      };
      if (!/["'`]/.test(code)) continue;
      note(this.prefixes, PREFIX);
      note(this.suffixes, SUFFIX);
    }
  }

  /** A place that could make this name. */
  placeOf(name: string): Place | undefined {
    for (let cut = 1; cut < name.length; cut++) {
      const isBetweenWords = name[cut - 1] === "_" || /[A-Z_]/.test(name[cut] ?? "");
      const place =
        isBetweenWords &&
        (this.prefixes.get(looseSpelling(name.slice(0, cut))) ?? this.suffixes.get(looseSpelling(name.slice(cut))));
      if (place) return place;
    }
    return undefined;
  }
}
