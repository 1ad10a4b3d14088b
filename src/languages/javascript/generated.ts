import { folderOf, joinPath } from "../../model/paths.ts";
import type { Tree } from "../../model/tree.ts";
import type { Resolution } from "../contract/adapter.ts";

export const PRISMA_CLIENT: Resolution = {
  scope: "external",
  package: "@prisma/client",
  path: "@prisma/client",
  standard: false,
};

/** Where schemas have Prisma write its client. Such a folder is seldom committed, and stands for that package. */
export const prismaOutputs = (tree: Tree): string[] =>
  tree.paths
    .filter((path) => path.endsWith(".prisma"))
    .flatMap((path) => {
      const generators = tree.text(path)?.match(/^\s*generator\s+\w+\s*\{[^}]*/gm) ?? [];
      return generators
        .filter((block) => /provider\s*=\s*"prisma-client(-js)?"/.test(block))
        .flatMap((block) => /^\s*output\s*=\s*"([^"]+)"/m.exec(block)?.[1] ?? [])
        .map((output) => joinPath(folderOf(path), output));
    })
    .filter(Boolean);
