import { HOLE } from "../text.ts";

const SECRET_KEY = /secret|passw|token|credential|api.?key|access.?key|private|webhook/i;

/** The path of another party's address may be a credential, as a webhook's is. A queue's ends in its name. */
export function withoutSecrets(key: string, value: string | undefined): string {
  if (value === undefined || SECRET_KEY.test(key.slice(key.lastIndexOf(".") + 1))) return HOLE;
  const [, origin, host = ""] = /^(https?:\/\/(?:[^/]*@)?([^/:]*)[^/]*)\/./.exec(value) ?? [];
  return origin && host.includes(".") && !/^sqs\.|^127\.|\.svc(\.|$)/.test(host) ? `${origin}/${HOLE}` : value;
}

const NAMES_A_PLACE =
  /url|uri|host|addr|endpoint|prefix|path|base|root|route|routing|version|topic|queue|channel|exchange|subject|stream|table|service/i;

/** A setting's value, where both its key and its form show it to be a name or an address. Credentials and a query are left out. */
export function nameIn(key: string, value: string): string | undefined {
  if (!NAMES_A_PLACE.test(key) || SECRET_KEY.test(key)) return undefined;
  const name = withoutSecrets("", value)
    .replace(/(?<=\/\/)[^/]*@/, "")
    .replace(/[?#].*/s, "");
  return /^[\w./:*\0-]{1,200}$/.test(name) ? name : undefined;
}
