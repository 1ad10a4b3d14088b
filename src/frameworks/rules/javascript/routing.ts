import type { Site, Traced } from "../../../model/linked.ts";
import type { Handler } from "../../detections.ts";
import { arg, handler, itemsOf, type Pick } from "../../picks.ts";
import { stringOf } from "../../read-text.ts";

export const METHODS = "get post put patch delete head options trace all";

/** Those before it are middleware. */
export const lastHandler: Pick<Handler[]> = (site) => {
  const last = arg(-1)(site).flatMap((each) => each.items?.at(-1) ?? each);
  return handler(() => last)(site);
};

/** What a settings library gives, as in `config.get("prefix")` and `env.API_PREFIX`. */
const SETTING =
  /\.(get|getOrThrow|join)\(\)$|\.[A-Z_]+$|([pP]refix|[pP]ath|Url|URL)$|^((node:)?process|import\.meta)\./;

/** Whether a call's first argument is a path: neither a function, nor middleware that a call made. */
export function hasPath({ args: [first = []], args }: Site): boolean {
  const items = itemsOf(first);
  const isText = (each: Traced): boolean =>
    Boolean(each.parts) || stringOf([each]) !== undefined || each.paths.some((path) => SETTING.test(path));
  const isCode = ({ code, calls, module, paths }: Traced): boolean =>
    Boolean(code) || calls.length > 0 || module !== undefined || paths.some(Boolean);
  return args.length > 1 && (items.some(isText) || !items.some(isCode));
}
