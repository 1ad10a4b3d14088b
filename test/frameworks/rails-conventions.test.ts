import { expect, test } from "vitest";
import { callsOf } from "../support/repository.ts";
import { conventionsOf } from "../support/services.ts";

/** The edges of one rule, without the files of their symbols. */
const edgesBy = async (rule, files) =>
  (await conventionsOf(files))
    .filter((edge) => edge.endsWith(`(rails/${rule})`))
    .map((edge) => edge.replace(/\S+#| \(.*/g, ""))
    .sort();

test("an action calls the callbacks that apply to it, inherited ones too", async () => {
  const files = `
=== config/routes.rb
Rails.application.routes.draw { resources :beds }
=== app/controllers/application_controller.rb
class ApplicationController < ActionController::Base
  before_action :sign_in, unless: :open?
  rescue_from KeyError, with: :lost
  helper_method :visitor
  def visitor; end
  private
  def sign_in; end
  def open?; end
  def lost; end
end
=== app/controllers/beds_controller.rb
class BedsController < ApplicationController
  skip_before_action :sign_in, only: :index
  before_action :find_bed, except: %i[index show]
  def index; end
  def show; end
  def edit; end
  def unrouted; end
  private
  def find_bed; end
end`;
  expect(await edgesBy("callback", files)).toEqual([
    "ApplicationController call ApplicationController.lost",
    "ApplicationController call ApplicationController.open?",
    "ApplicationController call ApplicationController.sign_in",
    "BedsController call BedsController.find_bed",
    "BedsController.edit call ApplicationController.open?",
    "BedsController.edit call ApplicationController.sign_in",
    "BedsController.edit call BedsController.find_bed",
    "BedsController.show call ApplicationController.open?",
    "BedsController.show call ApplicationController.sign_in",
  ]);
  expect(await edgesBy("helper-method", files)).toEqual([
    "ApplicationController reference ApplicationController.visitor",
  ]);
});

test("models, jobs and concerns call what their callbacks and validations name", async () => {
  const files = `
=== app/models/all.rb
module Stamped
  extend ActiveSupport::Concern
  included do
    before_save :stamp, :label
  end
  def stamp; end
end
class MailboxValidator < ActiveModel::EachValidator
  def validate_each(record, name, value); end
end
class Bed < ActiveRecord::Base
  include Stamped
  validate :fits, if: [:planted?, -> { true }]
  validates :size, mailbox: true, unless: :draft?
  def self.fits; end
  def fits; end
  def size; end
  def label; end
  def planted?; end
  def draft?; end
end
class RaisedBed < Bed
  def fits; end
end
class SweepJob < ActiveJob::Base
  around_perform :timed
  def timed; end
end
class Lookalike
  def self.before_save(name); end
  before_save :stamp
  def stamp; end
end`;
  expect(await edgesBy("callback", files)).toEqual([
    "Bed call Bed.draft?",
    "Bed call Bed.fits",
    "Bed call Bed.label",
    "Bed call Bed.planted?",
    "RaisedBed call Bed.label",
    "RaisedBed call RaisedBed.fits",
    "Stamped call Stamped.stamp",
    "SweepJob call SweepJob.timed",
  ]);
  expect(await edgesBy("validator", files)).toEqual(["Bed call MailboxValidator.validate_each"]);
});

const GARDEN = `
=== Gemfile
gem "activerecord"
=== app/models/garden/bed.rb
module Garden
  class Bed < ActiveRecord::Base
    has_many :plants
    has_many :guests, through: :plants, source: :visitors
    belongs_to :keeper, class_name: "::Person"
    belongs_to :place, polymorphic: true
    delegate :greet, to: :keeper
  end
end
=== app/models/garden/plant.rb
class Garden::Plant < ActiveRecord::Base
  has_many :visitors, class_name: "Bee"
  scope :dry, -> { where(wet: false) }
  def water; end
end
=== app/models/others.rb
class Plant < ActiveRecord::Base; def water; end; end
class Place < ActiveRecord::Base; end
class Bee < ActiveRecord::Base; end
class Person < ActiveRecord::Base; def greet; end; end`;

test("an association leads to its model: by name in its namespace, by class_name, or through another", async () => {
  expect(await edgesBy("association", GARDEN)).toEqual([
    "Garden.Bed.guests reference Bee",
    "Garden.Bed.guests reference Garden.Bed.plants",
    "Garden.Bed.keeper reference Person",
    "Garden.Bed.plants reference Garden.Plant",
    "Garden.Plant.visitors reference Bee",
    "app/models/garden/bed.rb import app/models/garden/plant.rb",
    "app/models/garden/bed.rb import app/models/others.rb",
    "app/models/garden/bed.rb import app/models/others.rb",
    "app/models/garden/plant.rb import app/models/others.rb",
  ]);
});

test("the records and relations that queries give have their model's methods", async () => {
  const files = `${GARDEN}\n=== run.rb\nGarden::Bed.find(1).plants.dry.each { |plant| plant.water }`;
  expect(await edgesBy("record-method", files)).toEqual([
    "Garden.Bed.greet call Person.greet?",
    "run.rb call Garden.Bed.plants?",
    "run.rb call Garden.Plant.dry?",
    "run.rb call Garden.Plant.water?",
  ]);
  expect(await callsOf(files)).not.toContain("run.rb ~> app/models/others.rb#Plant.water");
});

test("a job and a mailer are called on the class, and run on an instance", async () => {
  const files = `
=== app/all.rb
class SweepJob < ActiveJob::Base; def perform; end; end
class Mow; include Sidekiq::Job; def perform; end; end
class BedMailer < ActionMailer::Base; def welcome; end; end
class Plain; def perform; end; def welcome; end; end
def a = SweepJob.perform_later
def b = SweepJob.set(wait: 1).perform_later
def c = Mow.perform_async
def d = BedMailer.welcome.deliver_later
def e = BedMailer.with(bed: 1).welcome
def lookalikes = [Plain.perform_later, Plain.welcome]`;
  expect(await edgesBy("job", files)).toEqual([
    "a call SweepJob.perform",
    "b call SweepJob.perform",
    "c call Mow.perform",
  ]);
  expect(await edgesBy("mailer", files)).toEqual(["d call BedMailer.welcome", "e call BedMailer.welcome"]);
});
