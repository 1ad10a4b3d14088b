import { expect, test } from "vitest";
import { diffOf } from "../support/repository.ts";

const changesIn = ({ changes }) => changes.map(({ id, change }) => `${change} ${id}`);
const impactIn = ({ impact }) => impact.map(({ id, certain }) => `${certain ? "" : "~"}${id}`);

const pad = (size, theme) => `
    === pad.ts
    export class Pad {
      size = ${size};
      zoom = 1;
      theme = "${theme}";
    }
    `;
const USERS = `=== use.ts
    import { Pad } from "./pad";
    export const sizeOf = (pad: Pad) => pad.size;
    export const zoomOf = (pad: Pad) => pad.zoom;
    export const make = () => new Pad();
    `;

test("a changed field is its own change, and reaches its readers and those that make the object", async () => {
  const report = await diffOf(pad(1, "dark") + USERS, pad(2, "dark"));
  expect(changesIn(report)).toEqual(["modified pad.ts#Pad.size"]);
  expect(impactIn(report)).toEqual(["use.ts#sizeOf", "~use.ts#make"]);
});

test("a field that no code names may reach all who use its class", async () => {
  const report = await diffOf(pad(1, "dark") + USERS, pad(1, "light"));
  expect(impactIn(report)).toEqual(["~pad.ts#Pad", "~use.ts#sizeOf", "~use.ts#zoomOf", "~use.ts#make"]);
});

test("a removed member dangles where it is still used, and only warns where an outside base may have it", async () => {
  const report = await diffOf(
    `
    === model.py
    import enum, orm
    class Way(enum.Enum):
        LOCAL = 1
        LDAP = 2
    class Row(orm.Model):
        id = 0
        name = ""
    === use.py
    from model import Row, Way
    def remote(): return Way.LDAP
    def key(row: Row): return row.id
    === model.ts
    export interface Box { item: Item }
    export interface Item { id: string; size: number }
    === use.ts
    import type { Box } from "./model";
    export const weigh = (box: Box) => box.item.size;
    `,
    `
    === model.py
    import enum, orm
    class Way(enum.Enum):
        LOCAL = 1
    class Row(orm.Model):
        name = ""
    === model.ts
    export interface Box { item: Item }
    export interface Item { id: string }
    `,
  );
  expect(changesIn(report)).toEqual([
    "removed model.py#Way.LDAP",
    "removed model.py#Row.id",
    "removed model.ts#Item.size",
  ]);
  expect(report.findings.map(({ level, rule, file, line }) => `${level} ${rule} ${file}:${line}`)).toEqual([
    "error dangling-reference use.py:2",
    "error dangling-reference use.ts:2",
    "warning dangling-reference use.py:3",
  ]);
});
