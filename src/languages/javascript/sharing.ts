import type { Sharing } from "../../model/sharing.ts";

export const sharing: Sharing = {
  deepImportsOf({ inProject, project }) {
    const stem = inProject.replace(/(\.d)?\.[cm]?[jt]sx?$/, "");
    const inSource = stem.replace(/^src\//, "");
    const paths = [inSource, stem, `dist/${inSource}`, `lib/${inSource}`].flatMap((path) => [
      path.replace(/\/index$/, ""),
      path,
      `${path}.js`,
    ]);
    return project?.name ? paths.map((path) => `${project.name}/${path}`) : [];
  },
  openModule: /^export \* from ["'][^.]/m,
};
