import { filesOf } from "../../support/repository.ts";

/** A browser app and its server. Beside the request that makes a note stand a read, a lesser table and a health check. */
export const NOTES_APP = filesOf(`
  === web/package.json
  { "name": "web", "private": true, "dependencies": { "react": "19", "react-router-dom": "7" }, "devDependencies": { "vite": "7" } }
  === web/index.html
  <script type="module" src="/src/main.tsx"></script>
  === web/src/main.tsx
  import { createBrowserRouter } from "react-router-dom";
  import { NotePage } from "./NotePage.tsx";
  export const router = createBrowserRouter([{ path: "/notes", element: <NotePage /> }]);
  === web/src/NotePage.tsx
  import { listNotes, saveNote, saveTag } from "./client.ts";
  export function NotePage() {
    listNotes();
    saveTag();
    return <button onClick={() => saveNote()} />;
  }
  === web/src/client.ts
  export const listNotes = () => fetch("/api/notes");
  export const saveTag = () => fetch("/api/tags", { method: "POST" });
  export const saveNote = () => fetch("/api/notes", { method: "POST" });
  === server/package.json
  { "name": "server", "private": true, "dependencies": { "express": "5", "pg": "8" } }
  === server/schema.sql
  CREATE TABLE notes (id int);
  CREATE TABLE tags (id int);
  CREATE TABLE users (id int);
  === server/app.ts
  import express from "express";
  import { addTag, createNote, showNotes } from "./note-routes.ts";
  const app = express();
  app.get("/health", () => {});
  app.get("/api/notes", showNotes);
  app.post("/api/tags", addTag);
  app.post("/api/notes", createNote);
  app.listen(80);
  === server/note-routes.ts
  import { checkUser } from "./auth.ts";
  import { insertNote, insertTag, selectNotes } from "./note-store.ts";
  export function showNotes() { return selectNotes(); }
  export function addTag() { return insertTag(); }
  export function createNote() { checkUser(); return store(); }
  function store() { return insertNote(); }
  === server/auth.ts
  import { Pool } from "pg";
  export function checkUser() { return new Pool().query("SELECT id FROM users"); }
  === server/note-store.ts
  import { Pool } from "pg";
  const pool = new Pool();
  export function selectNotes() { return pool.query("SELECT id FROM notes"); }
  export function insertTag() { return pool.query("INSERT INTO tags (id) VALUES (1)"); }
  export function insertNote() { return pool.query("INSERT INTO notes (id) VALUES (1)"); }
`);
