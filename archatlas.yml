# yaml-language-server: $schema=./archatlas.schema.json
version: 1
home: src/index.ts
# They run inside other languages' toolchains, and are no part of the program.
exclude: bench/accuracy/oracles

components:
  - { name: model, paths: src/model, description: "Types, schemas and ids that every stage shares." }
  - {
      name: system,
      paths: src/system,
      description: "The package's own files, the heap, and clearing up after a signal.",
    }
  - { name: store, paths: src/store, description: "What is kept between runs, and what a change invalidates." }
  - { name: config, paths: src/config, description: "Reads archatlas.yml, and explains its mistakes." }
  - { name: snapshot, paths: src/snapshot, description: The files of a working tree or of a commit. }
  - {
      name: contract,
      paths: src/languages/contract,
      description: "What an adapter gives, and all that the linker knows of one.",
    }
  - { name: languages, paths: src/languages, description: "One file to facts, and a specifier to a file." }
  - { name: link, paths: src/link, description: "All facts to symbols and edges, in one linker for every language." }
  - {
      name: frameworks,
      paths: src/frameworks,
      description: "Rules and documents to roles, endpoints, tables and channels.",
    }
  - {
      name: graph,
      paths: src/graph,
      description: "The one index of a graph, and the one walk that says what depends on what.",
    }
  - {
      name: analysis,
      paths: src/analysis,
      description: "Components, cycles, ranks and journeys: pure, lazy and computed once.",
    }
  - {
      name: peers,
      paths: src/peers,
      description: "A graph to its surface, and the surfaces of several repositories to the links between them.",
    }
  - { name: review, paths: src/review, description: "Claims about the code, and what people have decided of them." }
  - {
      name: views,
      paths: src/views,
      description: "A folder for each view of the atlas: its schema, its computation and its part of the bundle.",
    }
  - { name: diff, paths: src/diff, description: "Two graphs to changes, impact and findings; the architecture rules." }
  - { name: report, paths: src/report, description: "Text for people and tools: Markdown, SARIF and exports." }
  - {
      name: narrate,
      paths: src/narrate,
      description: "Asks a model for prose and claims, and checks them against the graph.",
    }
  - { name: query, paths: src/query, description: "One table of questions, for the command line and MCP alike." }
  - { name: bundle, paths: src/bundle, description: Writes and reads the bundle. }
  - { name: site, paths: src/site, description: The pages and islands that lay the bundle out. }
  - { name: tools, paths: [tools, astro.config.mjs], description: Compile the package. }
  - { name: publish, paths: src/publish, description: "Runs the compiled site and Pagefind, and serves the result." }
  - { name: pipeline, paths: src/pipeline, description: "Runs the stages up to the graph, with the workers." }
  - {
      name: commands,
      paths: [src/commands, src/index.ts, src/questions.ts],
      description: "One function for each command, which reads as its pipeline.",
    }
  - { name: portal, paths: src/portal, description: "The pages over several atlases: a system's, or a split build's." }
  - { name: split, paths: src/split, description: "Joins the atlases of several folders into one site." }
  - { name: init, paths: src/init, description: Writes a first workflow and config. }
  - { name: cli, paths: src/cli, description: The command line. }
  - { name: mcp, paths: src/mcp, description: Serves the questions to coding agents. }
  - { name: action, paths: action, description: The GitHub Action. }

rules:
  - name: model-stands-alone
    reason: Every stage and the browser load it, so it knows no other folder and does no I/O.
    allow_only: { from: model, to: ["package:zod", "package:picomatch", "package:fastest-levenshtein"] }
  - name: stages-know-only-the-model
    reason: A stage takes data and gives data. Only the pipeline knows what comes before and after it.
    independent: [config, snapshot, languages, link, frameworks, analysis]
  - name: one-way-through
    reason: No stage knows a later one, or who runs it.
    layers:
      - [cli, action]
      - mcp
      - commands
      - pipeline
      - [publish, init, query, narrate]
      - split
      - portal
      - site
      - bundle
      - views
      - [report, diff]
      - [review, peers]
      - [config, snapshot, languages, link, frameworks, analysis]
      - [graph, store, contract]
      - [model, system]
  - name: later-stages-never-ask-how
    reason: They work from the graph, and must not care how its facts were found.
    forbid:
      {
        from: [graph, review, views, diff, report, query, narrate, bundle, publish, split, portal],
        to: [config, snapshot, contract, languages, link, frameworks, peers],
      }
  - name: views-stay-apart
    reason: What two views have in common belongs in shared/, or is an analysis.
    independent: [src/views/*, "!src/views/shared", "!src/views/*.ts"]
  - name: answers-pay-for-no-view
    reason: A diff or a question must not load or lay out a page.
    forbid: { from: [diff, query], to: [views, bundle] }
  - name: views-are-read-by-their-schemas
    reason: Only a command composes a view.
    forbid:
      from: [narrate, bundle, publish, split, portal, init]
      to: [views, "!src/views/**/schema.ts", "!src/views/parts.ts"]
  - name: languages-stay-apart
    reason: What two adapters have in common belongs in shared/.
    independent: [src/languages/*, "!src/languages/{contract,shared}", "!src/languages/registry.ts"]
  - name: languages-through-the-registry
    reason: Shared stages never branch on a language.
    public:
      {
        of: languages,
        entries:
          [
            src/languages/registry.ts,
            src/languages/*/display.ts,
            src/languages/shared/manifests.ts,
            src/languages/shared/limits.ts,
          ],
      }
  - name: pure-stages
    reason: The same input gives the same bytes, so these see no disk, git, parser or GitHub.
    forbid:
      from: [link, frameworks, peers, graph, analysis, review, views, diff, report, query]
      to:
        [
          "package:node:fs",
          "package:node:child_process",
          "package:oxc-parser",
          "package:web-tree-sitter",
          "package:@actions/*",
        ]
  - name: site-only-lays-out
    reason: It reads the bundle and decides nothing.
    allow_only:
      {
        from: site,
        to:
          [
            model,
            "src/{analysis,views}/**/schema.ts",
            src/report/wording,
            src/bundle/read.ts,
            src/languages/*/display.ts,
            src/languages/contract/site-display.ts,
          ],
      }
  - name: shells-are-thin
    reason: What they can do, a program that imports archatlas can do too.
    allow_only: { from: [cli, mcp, action], to: [src/index.ts, src/questions.ts, src/mcp/server.ts] }
  - name: shells-stay-apart
    independent: [cli, action]
  - name: no-cycles
    reason: A load-time cycle can fail at start-up.
    no_cycles: true
    type_imports: false
