import { expect, test } from "vitest";
import { graphOf } from "../support/repository.ts";

/** Where each call of `total` leads, line by line. The namesakes are too many for a guess by name. */
async function totalsIn(models: string, lines: string[]) {
  const namesakes = ["A", "B", "C"].map((name) => `class ${name}:\n    def total(self): ...\n`).join("");
  const { edges } = await graphOf({
    "models.py": models + namesakes,
    "use.py": `from models import *\n${lines.join("\n")}`,
  });
  return edges
    .filter(({ file, name }) => file === "use.py" && name === "total")
    .map(({ scope, to }) => (scope === "project" ? to.replace(/.*#|\..*/g, "") : "-"));
}

test("Django's helpers and managers give instances of their model, and nothing else does", async () => {
  const models = `
from django.db import models
from django.shortcuts import get_object_or_404
class Cheap(models.QuerySet):
    def total(self): ...
class Recent(models.Manager): ...
class Order(models.Model):
    recent = Recent()
    cheap = Cheap.as_manager()
    def total(self): ...
class Line(models.Model):
    order = models.ForeignKey(Order)
`;
  const expected = {
    "get_object_or_404(Order, pk=1).total()": "Order",
    "get_object_or_404(Order.objects.all()).total()": "Order",
    "Order.objects.filter(a=1).order_by('a').first().total()": "Order",
    "Order.recent.get().total()": "Order",
    "Order.cheap.get().total()": "Order",
    "Order.cheap.filter().total()": "Cheap",
    "[each.total() for each in Order.objects.all()[:5]]": "Order",
    "made, _ = Order.objects.get_or_create(); made.total()": "Order",
    "Line.objects.get().order.total()": "Order",
    "Order.objects.total()": "-",
    "Order.objects.values().first().total()": "-",
    "Order.objects.get().line_set.first().total()": "-",
    "Line.objects.get().total()": "-",
  };
  expect(await totalsIn(models, Object.keys(expected))).toEqual(Object.values(expected));
});

test("a SQLAlchemy session gives its query's model, and a dependency what its function returns", async () => {
  const models = `
from typing import Annotated
from fastapi import Depends
from sqlalchemy import Column, select
from sqlalchemy.orm import DeclarativeBase, Session
session = Session()
class Order(DeclarativeBase):
    id = Column()
    def total(self): ...
def current(): return session.get(Order, 1)
Current = Annotated[Order, Depends(current)]
`;
  const expected = {
    "session.get(Order, 1).total()": "Order",
    "session.query(Order).filter_by(a=1).one().total()": "Order",
    "session.execute(select(Order).where(1)).scalar_one().total()": "Order",
    "[each.total() for each in session.scalars(select(Order)).all()]": "Order",
    "def a(order=Depends(current)): order.total()": "Order",
    "def b(order: Current): order.total()": "Order",
    "session.query(Order, A).first().total()": "-",
    "session.query(Order.id).first().total()": "-",
    "session.execute(select(Order)).first().total()": "-",
  };
  expect(await totalsIn(models, Object.keys(expected))).toEqual(Object.values(expected));
});

test.each([
  ['import { inject } from "@angular/core";', "inject(Pen)", true],
  ['import { inject } from "vue";', "inject(Pen)", false],
  ['import { reactive } from "vue";', "reactive(new Pen())", true],
  ["", "reactive(new Pen())", true],
  ['import { reactive } from "other";', "reactive(new Pen())", false],
])("a value from Angular's inject or Vue's reactive keeps its class: %s %s", async (imported, made, isKnown) => {
  const { edges } = await graphOf(
    `=== a.ts\n${imported}\nclass Pen { open() {} }\nexport function run() { ${made}.open(); }`,
  );
  expect(edges.some(({ from, to }) => from === "a.ts#run" && to === "a.ts#Pen.open")).toBe(isKnown);
});
