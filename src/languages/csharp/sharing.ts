import type { Sharing } from "../../model/sharing.ts";

export const sharing: Sharing = {
  moduleOf: ({ text }) => /^[ \t]*namespace\s+([\w.]+)/m.exec(text())?.[1],
  importsNoNames: true,
};
