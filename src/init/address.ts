import { UserError } from "../model/errors.ts";
import { parseRemote } from "../snapshot/remote.ts";

export interface OwnManifest {
  version: string;
  repository?: string | { url?: string };
}

/** `OWNER/REPO@REF`, perhaps with a path; or a folder of the caller's own repository. */
const ADDRESS = /^(?:[\w-]+(?:\/[\w.-]+)+@\w[\w./+-]*|\.\/[\w./-]*)$/;

function githubRepositoryOf({ repository }: OwnManifest): string | undefined {
  const written = (typeof repository === "string" ? repository : repository?.url) ?? "";
  const shorthand = /^(?:github:)?([\w-]+\/[\w.-]+)$/.exec(written)?.[1];
  const remote = parseRemote(written.replace(/^git\+/, ""));
  return shorthand ?? (remote?.host === "github.com" ? new URL(remote.url).pathname.slice(1) : undefined);
}

const majorTag = ({ version }: OwnManifest): string => `v${version.split(".")[0]}`;

export const howToNameAction = (manifest: OwnManifest): string =>
  `Pass --action OWNER/REPO@REF, naming a GitHub repository that holds archatlas and a tag such as ${majorTag(manifest)}.`;

/** What the workflow `uses:`. By default archatlas's own repository, if it names one, at the tag of its major version. */
export function actionAddress(given: string | undefined, manifest: OwnManifest): string | undefined {
  if (given !== undefined) {
    if (ADDRESS.test(given)) return given;
    throw new UserError({ cause: `"${given}" is not the address of an action`, fix: howToNameAction(manifest) });
  }
  const repository = githubRepositoryOf(manifest);
  return repository && `${repository}@${majorTag(manifest)}`;
}
