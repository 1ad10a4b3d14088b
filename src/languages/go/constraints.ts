import { memoize, unique } from "../../model/collections.ts";
import { baseNameOf } from "../../model/paths.ts";
import { words } from "../shared/tables.ts";

// Which builds have a file, by https://pkg.go.dev/cmd/go#hdr-Build_constraints.

const UNIX = words("aix android darwin dragonfly freebsd hurd illumos ios linux netbsd openbsd solaris");
const SYSTEMS = [...UNIX, ...words("js nacl plan9 wasip1 windows zos")];
const PROCESSORS = words(
  "386 amd64 arm arm64 loong64 mips mips64 mips64le mipsle ppc64 ppc64le riscv64 s390x sparc64 wasm",
);

/** A build for one of these systems takes the other's files too. */
const ALSO: Record<string, string> = { android: "linux", illumos: "solaris", ios: "darwin" };

/** With more tags of the project's own than this, a condition is taken to hold in some build. */
const MOST_TAGS = 8;

/** The condition that the comments before the package clause state, in the form of `//go:build`. */
export function writtenCondition(comments: string[]): string | undefined {
  const modern = comments.flatMap((line) => /^go:build\s(.*)/.exec(line)?.[1] ?? []);
  const older = comments.flatMap(
    (line) => /^\s*\+build\s(.*)/.exec(line)?.[1]?.trim().replace(/\s+/g, "||").replaceAll(",", "&&") ?? [],
  );
  return (modern.length > 0 ? modern : older).map((each) => `(${each.replace(/\s+/g, "")})`).join("&&") || undefined;
}

/** All that a build must meet to have a file: what it states, and what its name says. Empty if every build has it. */
export function conditionOf(path: string, written: string | undefined): string {
  const name = baseNameOf(path);
  if (/^[._]/.test(name)) return "ignore";
  const [, ...parts] = name
    .replace(/\..*/, "")
    .replace(/_test$/, "")
    .split("_");
  const processor = PROCESSORS.includes(parts.at(-1) ?? "") ? parts.pop() : undefined;
  return [written, SYSTEMS.find((each) => each === parts.at(-1)), processor].filter(Boolean).join("&&");
}

function holds(tokens: string[], isSet: (tag: string) => boolean): boolean {
  let at = 0;
  const joined = (operator: string, part: () => boolean): boolean[] => {
    const parts = [part()];
    while (tokens[at] === operator && ++at) parts.push(part());
    return parts;
  };
  const any = (): boolean => joined("||", () => joined("&&", one).every(Boolean)).some(Boolean);
  const one = (): boolean => {
    const token = tokens[at++] ?? "";
    if (token === "!") return !one();
    if (token !== "(") return isSet(token);
    const inner = any();
    at++;
    return inner;
  };
  return any();
}

/** Answers whether some build meets a condition. No build sets `ignore`, by custom. */
export const buildChecker = (): ((condition: string) => boolean) =>
  memoize((condition: string): boolean => {
    const tokens = condition.match(/&&|\|\||[!()]|[^&|!()]+/g) ?? [];
    const named = unique(tokens.filter((token) => !/^[&|!()]/.test(token)));
    const own = named.filter((tag) => ![...SYSTEMS, ...PROCESSORS, "unix", "ignore"].includes(tag));
    if (tokens.length === 0 || own.length > MOST_TAGS || tokens.length > 500) return true;
    const processors = ["", ...named.filter((tag) => PROCESSORS.includes(tag))];
    return SYSTEMS.some((system) =>
      processors.some((processor) => {
        const given = [system, ALSO[system], UNIX.includes(system) && "unix", processor];
        for (let chosen = 0; chosen < 2 ** own.length; chosen++) {
          const isSet = (tag: string): boolean =>
            own.includes(tag) ? (chosen & (1 << own.indexOf(tag))) !== 0 : given.includes(tag);
          if (holds(tokens, isSet)) return true;
        }
        return false;
      }),
    );
  });
