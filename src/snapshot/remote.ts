import { askGit } from "./git.ts";

export interface Remote {
  name: string;
  /** The repository's web page. Never holds credentials. */
  url: string;
  host: string;
}

export function parseRemote(address: string): Remote | undefined {
  const scpLike = /^(?:[^@/]+@)?([\w.-]{2,}):(?!\/\/)(.+)$/.exec(address);
  const written = scpLike ? `ssh://${scpLike[1]}/${scpLike[2]}` : address;
  if (!URL.canParse(written)) return undefined;
  const { protocol, host, hostname, pathname } = new URL(written);
  const path = pathname.replace(/(\.git)?\/*$/, "");
  if (!hostname || !path || !/^(https?|ssh|git):$/.test(protocol)) return undefined;
  return {
    name: path.slice(path.lastIndexOf("/") + 1),
    url: `https://${protocol === "https:" ? host : hostname}${path}`,
    host: hostname,
  };
}

export const originOf = (root: string): Remote | undefined =>
  parseRemote(askGit(root, ["config", "--get", "remote.origin.url"]) ?? "");
