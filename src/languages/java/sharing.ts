import type { Sharing } from "../../model/sharing.ts";

export const sharing: Sharing = { moduleOf: ({ text }) => /^[ \t]*package\s+([\w.]+)/m.exec(text())?.[1] };
