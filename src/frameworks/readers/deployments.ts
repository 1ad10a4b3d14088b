import type { Grounding } from "../../model/grounding.ts";
import type { Place } from "../../model/services.ts";

/** A container, as a Compose file or a Kubernetes manifest declares it. It holds no value of any setting. */
export interface Deployment {
  name: string;
  at: Place;
  grounding: Grounding;
  /** The folder that it is built from, if that is in the repository. */
  folder?: string;
  /** The image's name, without registry or tag. */
  image?: string;
  /** The database, cache or broker that the image is. */
  product?: string;
  hasPorts: boolean;
  /** Other names that it answers to on the network. */
  hostNames: string[];
  /** Names of other containers that it is declared to need, and words of its settings that may be such names. */
  needs: { name: string; at: Place; declared: boolean }[];
  settings: { name: string; at: Place }[];
}

/** The hosts that a setting points at: in an address, or as the whole value of one that is named for a host. */
export function hostsIn(name: string, value: string): string[] {
  const inAddresses = [...value.matchAll(/(?:\/\/(?:[^/\s]*@)?|\b(?:host|server|data source)=|@tcp\()([\w.-]+)/gi)];
  const listed = /HOST|SERVER|ADDR|BROKER|ENDPOINT|CONNECT|UR[LI]/i.test(name) ? value.split(",") : [];
  const bare = listed.flatMap((each) => /^\s*([\w.-]+)(:\d+)?\s*$/.exec(each)?.[1] ?? []);
  return [...inAddresses.map(([, host = ""]) => host), ...bare].map((host) =>
    host.replace(/\..*\bsvc(\.cluster\.local)?$/, ""),
  );
}
