import { HOLE, type Text } from "../text.ts";
import { withPlainParameters } from "./paths.ts";

/** Where a request goes. */
export interface Address {
  /** Absent where the address is relative, or its start is unknown. */
  host?: string;
  path: string;
  /** Something unknown comes before the path, and may hold more of it. */
  open: boolean;
  /** Too little of the path is known to match it. */
  hidden: boolean;
}

/** Nothing but what every path of an API starts with, and holes. */
const ONLY_A_ROOT = /^(\/?(api|v\d+))*[/\0]*\0$/;

/** Credentials, port, query and fragment are dropped here, and so can reach no output. */
export function addressOf({ value }: Text): Address {
  const [, authority, rest = ""] = /^(?:(?:[a-z][a-z\d+.-]*:|\0:?)?\/\/([^/?#]*))?([^?#]*)/i.exec(value) ?? [];
  const host = authority?.replace(/^.*@/, "").replace(/:[\d\0]*$/, "");
  const isKnown = host !== undefined && !host.includes(HOLE);
  const open = host === undefined ? !rest.startsWith("/") : !isKnown;
  // A hole that ends a word is a query or a suffix far more often than a part of the path.
  const known = rest.replace(/^\0+(?=.)/, "");
  const path = ONLY_A_ROOT.test(known) ? known : known.replace(/(?<=[^/\0])\0$/, "");
  const plain = withPlainParameters(path).replace(/\{[^}]*\}|\0/g, "{}");
  return {
    hidden: ONLY_A_ROOT.test(known),
    host: isKnown ? host : undefined,
    path: `/${plain}`.replace(/\/{2,}/g, "/"),
    open,
  };
}
