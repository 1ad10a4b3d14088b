import { ASKS_ORDER, client, express, hears, kafka, SHOW_ORDER, sends } from "./support.ts";

/** Four repositories: a page orders, which asks the stock, which asks back, and a mail follows. */
export const SHOP = {
  web: client('fetch("http://orders/orders", { method: "POST" })'),
  orders: {
    // A call that is known by its name alone awaits review.
    "tax.js": "export class Tax { levy() {} }\nexport const charge = (tax) => tax.levy();\n",
    ...kafka("orders", sends("placed")),
    ...express(
      "orders",
      'import { send } from "./bus.js";',
      SHOW_ORDER,
      'app.post("/orders", function place() { fetch("http://stock/stock"); send(); });',
    ),
  },
  stock: express("stock", `app.get("/stock", function count(id) { ${ASKS_ORDER}; });`),
  mail: kafka("mail", hears("placed")),
};
