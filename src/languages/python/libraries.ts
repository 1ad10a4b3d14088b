import type { OutsideResult } from "../contract/adapter.ts";
import { words } from "../shared/tables.ts";

const oneOf = (names: string): string => `\\.(?:${words(names).join("|")})`;
const anyCalls = (names: string): string => `(?:${oneOf(names)}\\(\\))*`;

const QUERY_SET =
  "^django\\..*(?:\\.objects|\\._(?:default|base)_manager|Manager(?:\\(\\))?|\\.as_manager\\(\\))" +
  anyCalls(`all filter exclude order_by select_related prefetch_related annotate alias distinct using only defer reverse
    select_for_update none union iterator aiterator get_queryset`);

const SQL = "^(?:sqlalchemy|sqlmodel|flask_sqlalchemy)\\b";
const NARROWED = anyCalls(`filter filter_by where join outerjoin order_by options limit offset distinct group_by having
  with_for_update unique`);
/** What yields models, where `execute` yields rows. */
const MODELS = `${SQL}.*(?:\\.query(?:\\(\\))?|\\.scalars\\(\\)|\\.exec\\(\\))${NARROWED}`;

const RESULTS: [pattern: string, result: OutsideResult][] = [
  [`${QUERY_SET}${oneOf("a?get a?first a?last a?create a?latest a?earliest")}$`, "instance"],
  [`${QUERY_SET}${oneOf("a?get_or_create a?update_or_create")}$`, "pair"],
  [`${QUERY_SET}$`, "instances"],
  ["^(?:django\\.shortcuts|rest_framework\\.generics)\\.a?get_object_or_404$", "instance-of-argument"],
  // A model's attribute is read as what its field refers to.
  [`^django\\.db\\.models${oneOf("ForeignKey OneToOneField")}$`, "instance-of-argument"],
  [`${SQL}(?:.*[sS]ession(?:\\(\\))?${oneOf("query scalars execute exec")}|.*\\.select)$`, "about-argument"],
  [`${SQL}.*\\.select\\(\\)${NARROWED}$`, "instances"],
  [`${MODELS}${oneOf("get first one one_or_none get_or_404 first_or_404 one_or_404")}$`, "instance"],
  [`${SQL}.*\\.execute\\(\\)${NARROWED}${oneOf("scalar scalar_one scalar_one_or_none")}$`, "instance"],
  [`${MODELS}(?:\\.all\\(\\))?$`, "instances"],
  [`${SQL}.*[sS]ession(?:\\(\\))?${oneOf("get get_one scalar")}$`, "instance-of-argument"],
  [`${SQL}\\.SQLAlchemy\\(\\)${oneOf("get_or_404 first_or_404 one_or_404")}$`, "instance-of-argument"],
  [`^fastapi(?:\\.params)?${oneOf("Depends Security")}$`, "result-of-argument"],
];

/** What the helpers of Django, SQLAlchemy and FastAPI give, by the path that they are reached on. */
export const OUTSIDE_RESULTS = RESULTS.map(([pattern, result]) => [new RegExp(pattern), result] as const);
