import { isComponentFile } from "./components.ts";
import { stemOf } from "./paths.ts";

const encoder = new TextEncoder();

const escapeBytes = (char: string): string =>
  [...encoder.encode(char)].map((byte) => `~${byte.toString(16).toUpperCase().padStart(2, "0")}`).join("");

function hashOf(text: string): string {
  let hash = 0x811c9dc5;
  for (const byte of encoder.encode(text)) hash = Math.imul(hash ^ byte, 0x01000193);
  return (hash >>> 0).toString(36);
}

/** A path in the characters of routes and bundle file names: `.github/[id].ts` is `~2Egithub/~5Bid~5D.ts`. */
export const escapedPath = (path: string): string => path.replace(/(?<=^|\/)\.|[^\p{L}\p{N}._\-@+/]/gu, escapeBytes);

/** File systems allow 255 bytes in a name, and escaping can triple one. */
const fitted = (name: string): string =>
  encoder.encode(name).length > 255 ? `${[...name].slice(0, 48).join("")}~~${hashOf(name)}` : name;

/** A path as it is written in routes. */
export function slugOf(path: string): string {
  const slug = escapedPath(path);
  return slug.length > 255 / 3 ? slug.split("/").map(fitted).join("/") : slug;
}

export const symbolId = (file: string, qualifiedName: string): string => `${file}#${qualifiedName}`;

/** `Cart.total` of `src/cart.ts#Cart.total`. It takes the file because paths and names may both hold a `#`. */
export const idInFile = (id: string, file: string): string => id.slice(file.length + 1);

/** The same as people read it. A single-file component is its file's default export, and goes by the file's name. */
export function qualifiedNameOf(id: string, file: string): string {
  const name = idInFile(id, file);
  return /^default(\.|$)/.test(name) && isComponentFile(file) ? stemOf(file) + name.slice("default".length) : name;
}

/** A symbol's anchor on its module's page. The prefix keeps it apart from line and section anchors. */
export const anchorOf = (id: string, file: string): string =>
  `s-${idInFile(id, file).replace(/[^\p{L}\p{N}._-]/gu, escapeBytes)}`;

/** An entity's part of a route. It is readable, and its hash keeps apart the ids that would read alike. */
export function entitySlug(id: string): string {
  const words =
    id
      .slice(id.indexOf(":") + 1)
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? [];
  return `${words.join("-").slice(-60).replace(/^-/, "") || "x"}-${hashOf(id)}`;
}

export const entityRoute = (id: string): string => `services/${id.slice(0, id.indexOf(":"))}/${entitySlug(id)}/`;
