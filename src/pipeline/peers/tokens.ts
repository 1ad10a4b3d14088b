import { UserError } from "../../model/errors.ts";

const LOOPBACK = /^(localhost|127\.0\.0\.1|\[::1\])$/;

/** Reads `HOST=TOKEN` pairs, apart by white space or commas. A host is matched whole, with its port. */
export function readTokens(written = ""): (url: URL) => string | undefined {
  const pairs = written
    .split(/[\s,]+/)
    .filter(Boolean)
    .flatMap((pair, at): [string, string][] => {
      const [, host, token] = /^([\w.:[\]-]+)=([!-~]*)$/.exec(pair) ?? [];
      // A secret that a fork's run lacks leaves its pair without a token.
      if (host) return token ? [[host.toLowerCase().replace(/:443$/, ""), token]] : [];
      throw new UserError({
        cause: `entry ${at + 1} of the peers' tokens is not HOST=TOKEN`,
        fix: "Write each as the host, with its port if it has one, an equals sign and the token.",
      });
    });
  const tokens = new Map(pairs);
  // Plain HTTP would show it to the network.
  return (url) => (url.protocol === "https:" || LOOPBACK.test(url.hostname) ? tokens.get(url.host) : undefined);
}
