import { readdirSync, readFileSync } from "node:fs";

const folder = new URL("../cases/", import.meta.url);

/** Every case, with its sections by name and its claims. */
export const CASES = readdirSync(folder, { recursive: true })
  .filter((name) => name.endsWith(".txtar"))
  .sort()
  .map((name) => {
    const parts = readFileSync(new URL(name, folder), "utf8")
      .split(/^-- (.+) --\r?\n/m)
      .slice(1);
    const { EXPECT, ...files } = Object.fromEntries(
      parts.flatMap((part, index) => (index % 2 ? [] : [[part, parts[index + 1]]])),
    );
    const claims = EXPECT.split(/\r?\n/).filter((line) => line && !line.startsWith("#"));
    return { name, files, claims, isChange: name.startsWith("pull-request") };
  });

/** The claims that don't hold of a result. */
export const brokenClaims = (claims, checks, result) =>
  claims.filter((line) => {
    const [, negated, verb, text = ""] = /^(no-)?(\S+)(?: (.*))?$/.exec(line);
    return checks[verb](result, text) === Boolean(negated);
  });
