import type { Sharing } from "../../model/sharing.ts";

export const sharing: Sharing = {
  moduleOf: ({ inProject }) => /^lib\/(.+)\.rb$/.exec(inProject)?.[1],
  importsNoNames: true,
};
