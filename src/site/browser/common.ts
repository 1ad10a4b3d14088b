import { once } from "../../model/collections.ts";
import { downloadJson } from "./download.ts";

/** What would otherwise be the same in thousands of pages. pages/common.json.ts writes it once. */
export interface Common {
  components: { label: string; href: string; holds?: string[] }[];
  /** Markup. */
  filter: string;
}

/** Nothing if it cannot be loaded: a page then keeps its link to all components, and has no filter. */
export const common = once(() => downloadJson<Common>("common.json").catch(() => undefined));
