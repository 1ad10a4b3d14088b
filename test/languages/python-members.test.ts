import { expect, test } from "vitest";
import { memberReferencesOf, withoutFiles } from "../support/edges.ts";
import { callsOf, symbolsOf } from "../support/repository.ts";

test("attributes, enum members and what methods assign are listed once each", async () => {
  expect(
    await symbolsOf(`
    === a.py
    import enum
    def make(cls): ...
    class Way(enum.Enum):
        local = 1
        _ignore_ = []
    class Pad:
        LIMIT = 3
        name: str
        name = ""
        create = classmethod(make)
        area = property(make)
        key = Column(make)
        kind = staticmethod(Way)
        def reset(self):
            self.size, self.name = 0, ""
        def __init__(self, other):
            self.size = 1
            other.foreign = 1
    `),
  ).toEqual(
    [
      "function make",
      "class Way",
      "constant Way.local",
      "field Way._ignore_",
      "class Pad",
      "constant Pad.LIMIT",
      "field Pad.name",
      "method Pad.create",
      "property Pad.area",
      "field Pad.key",
      "field Pad.kind",
      "method Pad.reset",
      "constructor Pad.__init__",
      "field Pad.size",
    ].map((each) => each.replace(" ", " a.py#")),
  );
});

test("keywords set the fields of a class with no constructor, and a subclass's assignment sets its base's", async () => {
  expect(
    withoutFiles(
      await memberReferencesOf(`
    === a.py
    from pydantic import BaseModel
    class Dish(BaseModel):
        slug: str
    class Pot:
        def __init__(self, size):
            self.size = size
    class Pan(Pot):
        def grow(self):
            self.size = 2
    def cook(slug) -> Dish: ...
    def made(): return Dish(slug="")
    def other(): return Pot(size=1), cook(slug="")
    def read(pot: Pot): return pot.size
    `),
    ),
  ).toEqual([
    "Pot.__init__ -> Pot.size",
    "Pan.grow -> Pan.size",
    "Pan.grow -> Pot.size",
    "made -> Dish.slug",
    "read -> Pot.size",
  ]);
});

test("an enum's member has the enum's methods", async () => {
  expect(
    await callsOf(`
    === a.py
    import enum
    class Way(enum.Enum):
        LDAP = "ldap"
        def label(self): ...
    Way.LDAP.label()
    `),
  ).toEqual(["a.py ~> a.py#Way.label"]);
});
