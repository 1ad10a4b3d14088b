import { expect, test } from "vitest";
import { entitiesOf, relationsOf } from "../support/services.ts";

/** Sorted, without the note that a name is conventional. */
const relationsIn = async (kinds, files) =>
  (await relationsOf(kinds, files)).map((each) => each.replace(/ \(conv.*/, "")).sort();

const MODELS = `
=== app/models/all.rb
class ApplicationRecord < ActiveRecord::Base
  self.abstract_class = true
end
class Person < ApplicationRecord
  has_many :notes, class_name: "Memo"
  scope :active, -> { where(active: true) }
  def self.purge = where(active: false).delete_all
  def rename! = update!(name: "x")
end
class Admin < Person; end
class Memo < ApplicationRecord
  self.table_name = "legacy_notes"
end
module Billing
  def self.table_name_prefix = "billing_"
  class LineItem < ApplicationRecord; end
end
class Visit < ApplicationRecord
  self.table_name = "#{table_name_prefix}hits"
end
class Report
  def self.where = self
end`;

test("a model has the table that it names, inherits or is given by convention", async () => {
  expect((await relationsOf("implements", MODELS)).sort()).toEqual([
    "app/models/all.rb#Admin implements people (conventional-name)",
    "app/models/all.rb#Billing.LineItem implements billing_line_items (conventional-name)",
    "app/models/all.rb#Memo implements legacy_notes",
    "app/models/all.rb#Person implements people (conventional-name)",
    "app/models/all.rb#Visit implements hits (default-value)",
  ]);
});

test("a conventional name follows the application's own inflections", async () => {
  expect(
    await entitiesOf(
      "table",
      `
=== config/initializers/inflections.rb
ActiveSupport::Inflector.inflections(:en) do |inflect|
  inflect.acronym "GitHub"
  inflect.irregular "cactus", "cacti"
  inflect.uncountable %w[staff]
end
=== models.rb
class GitHubUser < ActiveRecord::Base; end
class PotCactus < ActiveRecord::Base; end
class Staff < ActiveRecord::Base; end`,
    ),
  ).toEqual(["github_users", "pot_cacti", "staff"].map((name) => `${name} (conventional-name)`));
});

test("reads and writes are followed through variables, scopes and associations", async () => {
  expect(
    await relationsIn(
      "reads writes",
      `${MODELS}
=== jobs.rb
class Jobs
  def load = @person = Person.find_by_email("a")
  def listed = Admin.active
  def annotate = @person.notes.create!(text: "x")
  def add = Memo.new.save
  def sweep = Memo.where(old: true).update_all(text: nil)
  def narrowed(rows, more) = more ? narrowed(same(rows).merge(more), nil) : rows
  def same(rows) = (rows = rows.merge(1); rows)
  def decoys = [Report.where.first, @person.name.first, [1].first, @person.tags.delete(1)]
end`,
    ),
  ).toEqual([
    "app/models/all.rb#Person.purge writes people",
    "app/models/all.rb#Person.rename! writes people",
    "jobs.rb#Jobs.add writes legacy_notes",
    "jobs.rb#Jobs.annotate writes legacy_notes",
    "jobs.rb#Jobs.listed reads people",
    "jobs.rb#Jobs.load reads people",
    "jobs.rb#Jobs.sweep writes legacy_notes",
  ]);
});

test("migrations are replayed, unless the schema has been dumped", async () => {
  const migrations = `
=== db/migrate/1_start.rb
class Start < ActiveRecord::Migration[7.1]
  def up
    create_table(:carts) { |t| t.text :name }
    create_table :drafts
    create_table :people
    create_join_table :tags, :carts
  end
  def down = drop_table(:people)
end
=== db/migrate/2_tidy.rb
class Tidy < ActiveRecord::Migration[7.1]
  def change
    drop_table :drafts
    rename_table :carts, :baskets
  end
end
=== db/layout.rb
class Layout
  def draw = create_table(:prices)
end`;
  expect(await entitiesOf("table", migrations)).toEqual(["baskets", "carts_tags", "people"]);
  const dump = `\n=== db/schema.rb\nActiveRecord::Schema[7.1].define(version: 2) do\n  create_table "dumped"\nend`;
  expect(await entitiesOf("table", migrations + dump)).toEqual(["dumped"]);
});

test("SQL counts where a known driver is given it", async () => {
  expect(
    await relationsIn(
      "reads writes",
      `
=== store.rb
require "pg"
TABLE = "orders"
$lite = SQLite3::Database.new("a.db")
class Store
  def db = @db ||= PG.connect(dbname: "shop")
  def list
    db.exec_params(<<~SQL.strip, [1])
      SELECT * FROM #{TABLE}
      JOIN users ON true
    SQL
  end
  def pay = db.transaction { |tx| tx.exec("UPDATE " + "payments SET a = 1") }
  def log = $lite.execute('INSERT INTO logs VALUES (1)')
  def my = Mysql2::Client.new.query("SELECT 1 FROM stock")
  def raw = ActiveRecord::Base.connection.execute("DELETE FROM sessions")
  def decoy(shell) = shell.connection.execute("SELECT * FROM nothing")
end`,
    ),
  ).toEqual([
    "store.rb#Store.list reads orders",
    "store.rb#Store.list reads users",
    "store.rb#Store.log writes logs",
    "store.rb#Store.my reads stock",
    "store.rb#Store.pay writes payments",
    "store.rb#Store.raw writes sessions",
  ]);
});

test("records come from blocks and from an association's create method, also where ApplicationRecord is not in the repository", async () => {
  const files = `
=== app/models/book.rb
class Book < ApplicationRecord
  has_one :cover
end
class Cover < ApplicationRecord; end
=== jobs.rb
class Draft < ApplicationRecord; end
def bind = Book.new.create_cover!
def sweep = Book.find_each { |book| book.destroy }
def decoys(list)
  Book.new.create_index
  Draft.create
  list.each { |book| book.destroy }
end`;
  expect(await relationsIn("reads writes", files)).toEqual([
    "jobs.rb#bind writes covers",
    "jobs.rb#sweep reads books",
    "jobs.rb#sweep writes books",
  ]);
});
