import { expect, test } from "vitest";
import { conventionsOf } from "../support/services.ts";

test("a subscriber and a listener call the methods that they name", async () => {
  const code = String.raw`<?php
    use Symfony\Component\EventDispatcher\{Attribute\AsEventListener, EventSubscriberInterface};
    class Watcher implements EventSubscriberInterface {
      static function getSubscribedEvents() { return [Dried::class => 'water', 'rain' => [['cover', 1]]]; }
      function water() {} function cover() {} function rain() {}
    }
    #[AsEventListener(event: 'frost', method: 'heat')] class Heater { function heat() {} }
    class Lookalike { static function getSubscribedEvents() { return ['a' => 'water']; } function water() {} }`;
  expect(await conventionsOf({ "a.php": code })).toEqual([
    "a.php#Heater call a.php#Heater.heat (symfony/listener)",
    "a.php#Watcher call a.php#Watcher.cover (symfony/listener)",
    "a.php#Watcher call a.php#Watcher.water (symfony/listener)",
  ]);
});
