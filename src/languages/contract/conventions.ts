/**
 * What the rest of the program needs to know of a family, as plain data. The snapshot, a query and the site's scripts
 * must not load the adapters, so they read a copy, `model/conventions.generated.ts`, in which each list is joined over
 * all families and each flag becomes the ids of the families that set it. `npm run generate` rewrites that copy.
 */
export interface Conventions {
  /** Names of folders that hold installed packages or caches. They are never source, even where they are committed. */
  installFolders?: string[];
  /** Names of files that mark such a folder, whatever it is called. */
  installMarkers?: string[];
  /** Names of folders that only lead to the source, as `src` does. */
  sourceFolders?: string[];
  /** File names, less their extension, that an import of the folder leads to. */
  indexStems?: string[];
  /** File names, less their extension, that hold the folder's documentation. */
  docStems?: string[];
  /** File names, less their extension, at which a program or a library starts. */
  rootStems?: string[];
  /** File names, less their extension, that routers give to the page of each folder. */
  pageStems?: string[];
  /** Names of files that declare what a package consists of. */
  packageFiles?: string[];
  /** Names of files that hold only a package's documentation. */
  docFiles?: string[];
  /** Extensions of single-file components, which go by their file's name. */
  componentExtensions?: string[];
  /** Extensions of other files that may be markup with code in it, whether or not a dialect claims them. */
  markupExtensions?: string[];
  /** Patterns for the paths of files that may define what a prototype declares, and that this family does not read. */
  foreignDefinitionPaths?: string[];
  /** Patterns for the paths of files that only list what a server serves. */
  routeListPaths?: string[];
  /** Patterns for the paths of files whose functions run only for a template that names them. */
  templateHelperPaths?: string[];
  /** The dialects whose files `archatlas.yml` may name under `languages`, each with its setting's description. */
  configurableDialects?: [id: string, description: string][];
  /** Its code may be a web page's, which sends requests to the server that it came from. */
  runsInBrowser?: true;
  /** Folders sort its files by their kind, so a top-level folder is no sign of a service. */
  sortsFilesByKind?: true;
  /** A project's name may be a domain, such as `shop.dev`. */
  namesProjectsByDomain?: true;
}
