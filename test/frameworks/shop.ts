/** Three services in two languages, with a database, a broker, a document that is out of date, and a secret. */
export const SHOP_SYSTEM = `
    === compose.yaml
    services:
      web: { build: web, ports: ["80:80"] }
      orders:
        build: ./orders
        depends_on: [db, broker]
        environment:
          DATABASE_URL: postgres://shop:hunter2@db/shop
      mailer:
        build: { context: ., dockerfile: mailer/Dockerfile }
        environment: ["BROKERS=broker:9092", "DB_HOST=db", "SMTP_PASSWORD=hunter2"]
      db: { image: "postgres:17" }
      broker: { image: "apache/kafka:4" }
    === web/cart.ts
    export const load = (id: string) => fetch(\`/api/orders/\${id}\`);
    export const place = () => fetch(\`\${process.env.API}/api/orders\`, { method: "POST" });
    export const rates = () => fetch("https://rates.example/eur");
    export const page = () => load("1");
    === orders/app.ts
    import express from "express";
    import { Kafka } from "kafkajs";
    const app = express();
    const producer = new Kafka({ brokers: [] }).producer();
    export function show() { return total(); }
    function total() { return 1; }
    app.get("/api/orders/:id", show);
    app.post("/api/orders", async () => { await producer.send({ topic: "orders.placed", messages: [] }); });
    app.get("/health", () => {});
    === orders/openapi.yaml
    openapi: 3.1.0
    servers: [{ url: "https://shop.example/api" }]
    paths:
      /orders/{orderId}:
        get:
          summary: One <b>order</b>
          responses: { "200": { content: { application/json: { schema: { $ref: "#/components/schemas/Order" } } } } }
        delete: {}
    components:
      schemas:
        Order: { type: object }
    === orders/migrations/001.sql
    CREATE TABLE public."Orders" (id int);
    === mailer/worker.py
    import os, sqlite3
    from fastapi import FastAPI
    from kafka import KafkaConsumer
    app = FastAPI()
    @app.get("/health")
    def health(): ...
    def listen():
        for message in KafkaConsumer("orders.placed"):
            sqlite3.connect(os.environ["OUTBOX"]).execute("SELECT * FROM orders")
    `;
