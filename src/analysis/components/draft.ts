import type { FileRecord } from "../../model/graph.ts";

/** A named set of modules, on its way to becoming a component. */
export interface ComponentDraft {
  /**
   * `folder`: all that lies under one folder. `loose`: what is left of a folder once its subfolders are parts.
   * `group`: any other set, which is not split further at its own level.
   */
  kind: "folder" | "loose" | "group";
  id: string;
  name: string;
  /** What its name is put after if a sibling has the same one. By default, the folder above it. */
  qualifier?: string;
  /** The folder that it is, or lies in. */
  folder: string;
  files: FileRecord[];
  description?: string;
  /** Its parts, where they are not simply its subfolders. */
  children?: ComponentDraft[];
}
