import { folderOf, foldersAbove } from "../../model/paths.ts";

export interface Folder {
  path: string;
  folders: string[];
  files: string[];
  /** Modules at any depth. */
  total: number;
}

/** Every folder that holds a module, by its path. The root is always there. */
export function foldersOf(modules: string[]): Map<string, Folder> {
  const folders = new Map<string, Folder>();
  function folderAt(path: string): Folder {
    let folder = folders.get(path);
    if (!folder) {
      folder = { path, folders: [], files: [], total: 0 };
      folders.set(path, folder);
      if (path !== "") folderAt(folderOf(path)).folders.push(path);
    }
    return folder;
  }

  folderAt("");
  for (const module of modules) {
    folderAt(folderOf(module)).files.push(module);
    for (const path of foldersAbove(module)) folderAt(path).total++;
  }
  return folders;
}
