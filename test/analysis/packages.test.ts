import { expect, test } from "vitest";
import { listOutsidePackages } from "../../src/analysis/packages.ts";
import { graphOf } from "../support/repository.ts";

test("a package is found in a manifest that lists it by another name, and a lookalike is not", async () => {
  const graph = await graphOf(`
    === requirements.txt
    python-dotenv
    PyYAML
    Pillow
    psycopg2-binary
    opencv-python-headless
    django-cors-headers
    google-cloud-storage
    discord.py
    flask-login
    types-requests
    azure-identity
    === app.py
    import dotenv, yaml, psycopg2, cv2, corsheaders, discord, flask, requests, constructor
    from PIL import Image
    from google.cloud.storage import Client
    from azure.storage import blob
    === package.json
    { "devDependencies": { "@types/estree": "1", "@types/babel__core": "7" } }
    === index.ts
    import type { Node } from "estree";
    import type { PluginObj } from "@babel/core";
    import "chalk";
    === build.gradle
    implementation "com.fasterxml.jackson.core:jackson-databind:2"
    implementation "com.google.guava:guava:33"
    implementation "org.projectlombok:lombok:1"
    implementation "org.apache.kafka:kafka-clients:4"
    === App.java
    import com.fasterxml.jackson.databind.ObjectMapper;
    import com.google.common.collect.Lists;
    import lombok.Data;
    import org.apache.commons.io.FileUtils;
    class App {}
  `);
  const packages = listOutsidePackages(graph);
  expect(packages).toHaveLength(19);
  expect(packages.filter(({ declaredIn }) => declaredIn.length === 0).map(({ name }) => name)).toEqual([
    "azure",
    "chalk",
    "constructor",
    "flask",
    "org.apache.commons",
    "requests",
  ]);
});
