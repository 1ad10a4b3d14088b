import { openSession } from "../../src/index.ts";
import { write } from "../support/repository.ts";

export const BILLING = `
    === billing/orders.py
    """Takes and refunds orders."""
    from billing.ledger import credit
    import sqlite3

    LIMIT = 5

    class Base:
        def save(self):
            raise NotImplementedError("Each kind of order saves itself.")

        def finish(self):
            return self.save()

    class Order(Base):
        async def refund(self, number):
            """Pays an order back in full."""
            order = find_order(number)
            if not order:
                raise LookupError("no such order")
            amount = order.total
            receipt = credit(amount)
            self.save()
            return receipt

        def save(self):
            with sqlite3.connect("orders") as connection:
                connection.commit()

    def find_order(number):
        for each in []:
            return each
    === billing/ledger.py
    def credit(amount):
        return book(-amount, "a credit to the customer")

    def book(amount, why):
        print(amount, why, "is now in the ledger")
    === billing/desk.py
    from billing.orders import Order

    def complain():
        return Order().refund(1)

    def blind(thing, handler):
        thing.refund(2)
        handler()
    === tests/test_desk.py
    from billing.desk import complain

    def test_complain():
        complain()
    `;

/** Asks about a repository. `text` leaves the short ids out, so that an answer reads plainly. */
export function asker(files) {
  const dir = write(files);
  const session = openSession({ dir, cache: false, jobs: 1 });
  return {
    dir,
    ask: session.ask,
    json: async (name, input = {}) => (await session.ask(name, input)).json,
    text: async (name, input = {}) =>
      (await session.ask(name, input)).text.replace(/ \(?[A-Z][A-Z0-9]*\.[0-9a-z]{2,4}\b\)?/g, "").split("\n"),
  };
}
