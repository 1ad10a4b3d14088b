/** How to use the queries, as a Markdown list for a model. */
export const AGENT_GUIDE: readonly string[] = [
  "- Orient first: `bearings`, then `bearings CATEGORY`. For a task, start with `context`.",
  "- Find code with `search` (names and doc comments) or `grep` (the text, grouped by symbol).",
  "- Reason from `show`, and read source last, with `expand`.",
  "- Before an edit, ask `scope`; before changing a signature, `impact`. After it, `diff` tells what can break and which tests to run.",
  "- `callers`, `trace` and `journey` follow calls; `services` lists endpoints, tables and channels.",
  "- Name code by a short id (`RFND.k3`), a name (`Order.refund`), a full id (`billing/orders.py#Order.refund`) or `file:line`.",
  "- In a summary, `C=` is calls, `B=` bases, `A=` assignments, and `F=` flags: A assigns, E raises, I branches, L loops, R returns, T catches, W scoped resource.",
  "- `~` marks what is only possible. A `note:` says what was cut or could not be seen, so an empty list proves no absence.",
  "- Answers always reflect the files as they are now.",
];
