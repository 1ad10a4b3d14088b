import { folderOf, joinPath } from "../../model/paths.ts";
import type { Sharing } from "../../model/sharing.ts";

export const sharing: Sharing = {
  moduleOf({ inProject, project, text }) {
    const isHidden = /(^|\/)(internal|vendor|testdata)\//.test(inProject) || /^package main\b/m.test(text());
    return project?.name && !isHidden ? joinPath(project.name, folderOf(inProject)) : undefined;
  },
};
