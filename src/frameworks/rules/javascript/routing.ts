import type { Site } from "../../../model/linked.ts";
import { arg, handler, itemsOf, type Pick } from "../../picks.ts";
import { stringOf } from "../../read-text.ts";
import type { Handler } from "../../sightings.ts";

export const METHODS = "get post put patch delete head options all";

/** Those before it are middleware. */
export const lastHandler: Pick<Handler[]> = (site) => {
  const last = arg(-1)(site).flatMap((each) => each.items?.at(-1) ?? each);
  return handler(() => last)(site);
};

/** Whether a call's first argument is a path: neither a function, nor something that a call made. */
export function hasPath({ args: [first = []], args }: Site): boolean {
  const items = itemsOf(first);
  const isText = items.some((each) => each.literal !== undefined || each.parts || stringOf([each])?.startsWith("/"));
  const isCode = items.some((each) => each.code || each.calls.length > 0 || each.module !== undefined);
  const isPackaged = items.some(({ paths }) => paths.some((path) => !/^((node:)?process|import\.meta)\./.test(path)));
  return args.length > 1 && (isText || !(isCode || isPackaged));
}
