import type { Sharing } from "../../model/sharing.ts";

export const sharing: Sharing = {
  moduleOf({ inProject, project }) {
    const path = /^src\/(?!bin\/|main\.rs$)(.+)\.rs$/.exec(inProject)?.[1]?.replace(/^lib$|\/mod$/, "");
    if (!project?.name || path === undefined) return undefined;
    return [project.name.replaceAll("-", "_"), ...path.split("/").filter(Boolean)].join("::");
  },
  openModule: /^\s*pub use\b|^\w+!/m,
};
