import type { Sharing } from "../../model/sharing.ts";

export const sharing: Sharing = {
  moduleOf: ({ text }) => /^(?:<\?php)?[ \t]*namespace\s+([\w\\]+)/m.exec(text())?.[1],
};
