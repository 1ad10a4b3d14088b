import { expect, test } from "vitest";
import { outsideCallerOf } from "../../src/graph/outside-hooks.ts";
import { diffOf, filesOf, graphOf } from "../support/repository.ts";

const WORKERS = filesOf(`
  === worker.py
  from threading import Thread
  class Base(Thread): ...
  class Worker(Base):
      def run(self): return self.step()
      def step(self): return 1
      def start(self): super().start()
  class Plain:
      def run(self): ...
  === test_worker.py
  from worker import Worker
  def test_worker(): Worker().start()
  === Job.java
  class Job extends java.util.TimerTask {
    @Override public void run() { tick(); }
    void tick() { run(); }
    private void idle() {}
  }
  === page.ts
  import { Component } from "react";
  export class Page extends Component { componentDidMount() {} }
`);

test("an outside base may call a method that says it overrides, or that nothing here uses", async () => {
  const graph = await graphOf(WORKERS);
  expect(graph.symbols.filter(outsideCallerOf(graph)).map(({ id }) => id)).toEqual([
    "Job.java#Job.run",
    "page.ts#Page.componentDidMount",
    "worker.py#Worker.run",
    "worker.py#Worker.start",
  ]);
});

test("a change to a method that an outside base may call can reach the users of its class", async () => {
  const { impact } = await diffOf(WORKERS, {
    "worker.py": WORKERS["worker.py"].replace("self.step()", "self.step() + 1"),
  });
  expect(impact.map(({ id, certain }) => [id, certain])).toEqual([["test_worker.py#test_worker", false]]);
});
