import { Variables } from "./variables.ts";

/** What building one stage of a Dockerfile takes. */
export interface StageInputs {
  /** The outside image that the stage rests on. */
  base?: string;
  /** The paths in the build's context that it and the stages before it copy. */
  copied: string[];
  /** What the stage itself takes from earlier ones, each path relative to that stage's working folder if it lies there. */
  taken: string[];
  /** The words of their commands and working folders, some of which are paths. */
  words: string[];
  /** The defaults that `ENV` gives the stage's settings. */
  settings: Map<string, string>;
}

interface Stage extends StageInputs {
  uses: Stage[];
  workingFolder?: string;
}

function instructionsOf(text: string): [keyword: string, operands: string][] {
  const joined = text.replace(/^[ \t]*#.*\n?/gm, "").replace(/\\[ \t]*\n/g, " ");
  return [...joined.matchAll(/^[ \t]*([A-Za-z]+)[ \t]+(.*)$/gm)].map(([, keyword = "", operands = ""]) => [
    keyword.toUpperCase(),
    operands,
  ]);
}

/** Serves the shell form and the JSON form alike. */
const wordsOf = (operands: string): string[] => operands.split(/[\s,"'[\]]+/).filter(Boolean);

const withinWorkingFolder = (path: string, { workingFolder }: Stage): string =>
  workingFolder && path.startsWith(workingFolder) ? path.slice(workingFolder.length) : path;

/** Reads the `target` stage, or else the last. `buildArgs` take the place of the defaults that `ARG` gives. */
export function readDockerfile(
  text: string,
  target?: string,
  buildArgs: ReadonlyMap<string, string> = new Map(),
): StageInputs {
  const values = new Map<string, string>();
  const stages = new Map<string, Stage>();
  let stage: Stage | undefined;
  let count = 0;
  for (const [keyword, operands] of instructionsOf(text)) {
    const all = wordsOf(new Variables(values).fill(operands).value);
    const words = all.filter((word) => !word.startsWith("--"));
    if (keyword === "ARG" || keyword === "ENV") {
      for (const [, name = "", given] of operands.matchAll(/(?:^|\s)(\w+)(?:=["']?([^\s"']*))?/g)) {
        const value = (keyword === "ARG" ? buildArgs.get(name) : undefined) ?? given;
        if (value !== undefined) values.set(name, value);
        if (value !== undefined && keyword === "ENV") stage?.settings.set(name, value);
      }
    } else if (keyword === "FROM") {
      const [from = "", , name] = words;
      const earlier = stages.get(from.toLowerCase());
      stage = {
        base: earlier ? earlier.base : from,
        copied: [],
        taken: [],
        workingFolder: earlier?.workingFolder,
        words: [],
        settings: new Map(earlier?.settings),
        uses: earlier ? [earlier] : [],
      };
      for (const key of [String(count++), name?.toLowerCase()]) if (key) stages.set(key, stage);
    } else if (keyword === "COPY" || keyword === "ADD") {
      const from = all.find((word) => word.startsWith("--from="))?.slice("--from=".length);
      const source = from === undefined ? undefined : stages.get(from.toLowerCase());
      if (source) stage?.uses.push(source);
      if (source) stage?.taken.push(...words.slice(0, -1).map((path) => withinWorkingFolder(path, source)));
      if (from === undefined) stage?.copied.push(...words.slice(0, -1));
    } else if (/^(RUN|CMD|ENTRYPOINT|WORKDIR)$/.test(keyword)) stage?.words.push(...words);
    if (stage && keyword === "WORKDIR") stage.workingFolder = words[0]?.replace(/\/?$/, "/");
  }
  const wanted = target === undefined ? stage : stages.get(target.toLowerCase());
  const needed = new Set(wanted ? [wanted] : []);
  for (const each of needed) for (const used of each.uses) needed.add(used);
  return {
    base: wanted?.base,
    settings: wanted?.settings ?? new Map(),
    taken: wanted?.taken ?? [],
    copied: [...needed].flatMap(({ copied }) => copied),
    words: [...needed].flatMap(({ words }) => words),
  };
}
