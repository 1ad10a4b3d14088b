import { type Fallback, type Grounding, withFallbacks } from "../../model/grounding.ts";
import type { Place } from "../../model/services.ts";
import type { Text } from "../text.ts";

/** A name that may be another container's. */
export interface Need {
  name: string;
  at: Place;
  /** It is listed as a dependency, and not only found in an address. */
  declared: boolean;
  /** The setting that holds the address. */
  setting?: string;
  /** The setting comes from a file that other containers get too, so it counts only where the code reads it. */
  shared?: boolean;
  /** The database that the address picks on its server. It tells tables apart, and is never published. */
  database?: string;
  fallbacks?: Fallback[];
}

/** A container, as Compose, Kubernetes, Helm or Aspire declares it. It holds no value of any setting. */
export interface Deployment {
  name: string;
  at: Place;
  /** Of all that its file declares. */
  grounding: Grounding;
  /** Why it is less sure what it runs. */
  fallbacks?: Fallback[];
  /** The folder of the code that it runs, if that is in the repository. */
  folder?: string;
  /** Other folders that its build copies code from. */
  sharedFolders?: string[];
  /** The folder of the Helm chart whose only program it is. */
  chart?: string;
  /** The files and folders of the repository that it is given. */
  volumes?: string[];
  /** The image's name, without registry or tag. */
  image?: string;
  /** The database, cache or broker that the image is. */
  product?: string;
  /** It does one job, such as a migration, and exits. */
  runsOnce?: boolean;
  hasPorts: boolean;
  /** Other names that it answers to on the network. */
  hostNames: string[];
  needs: Need[];
  settings: { name: string; at: Place }[];
}

export const groundingOfContainer = ({ grounding, fallbacks = [] }: Deployment): Grounding =>
  withFallbacks(grounding, fallbacks);

/** One setting of a container, while its file is being read. */
export interface Assignment {
  name: string;
  value: Text;
  at: Place;
  shared?: boolean;
}

const IN_ADDRESS = /(?:\/\/(?:[^/\s]*@)?|\b(?:host|server|data source)=|@tcp\()([\w.-]+)(?![\w.\0-])/gi;
const WITH_PORT = /(?:^|[\s,=])([\w.-]+):(?:\d{2,5}|\0)(?![\w@])/g;
const NAMES_A_HOST = /HOST|SERVER|ADDR|BROKER|ENDPOINT|CONNECT|UR[LI]/i;
/** These say who may call the container, or where it sends a browser. */
const NO_TARGET = /ORIGIN|CORS|ALLOWED|TRUSTED|REDIRECT|NO_PROXY|ADVERTISED|LISTENERS/i;

export const withoutClusterDomain = (host: string): string => host.replace(/\..*\bsvc(\.cluster\.local)?$/, "");

/** The hosts that a setting points at: in an address, or as the whole value of one that is named for a host. */
export function hostsIn(name: string, value: string): string[] {
  if (NO_TARGET.test(name)) return [];
  const inAddresses = [...value.matchAll(IN_ADDRESS), ...value.matchAll(WITH_PORT)].map(([, host = ""]) => host);
  const listed = NAMES_A_HOST.test(name) ? value.split(",") : [];
  const bare = listed.flatMap((each) => /^\s*([\w.-]+)\s*$/.exec(each)?.[1] ?? []);
  return [...inAddresses, ...bare].map(withoutClusterDomain);
}

const NAMED_DATABASE = /\b(?:database(?:name)?|initial catalog|dbname)=([\w.-]+)(?=[;&\s]|$)/i;
const DATABASE_IN_URL = /\b(?:postgres|mysql|mariadb|mongodb)[\w+]*:\/\/[^/\s]+\/([\w.-]+)(?=[?;\s]|$)/i;

const databaseIn = (address: string): string | undefined =>
  (NAMED_DATABASE.exec(address) ?? DATABASE_IN_URL.exec(address))?.[1]?.toLowerCase();

export const needsOf = ({ name: setting, value, at, shared }: Assignment): Need[] =>
  hostsIn(setting, value.value).map((name) => ({
    name,
    at,
    declared: false,
    setting: setting || undefined,
    shared,
    database: databaseIn(value.value),
    fallbacks: value.fallbacks,
  }));
