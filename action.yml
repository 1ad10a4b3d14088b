name: archatlas
description: Reports what a pull request does to the architecture, and builds the repository's atlas for GitHub Pages.
branding:
  icon: map
  color: blue

inputs:
  folder:
    description: The folder to analyse, relative to the workspace.
    default: .
  config:
    description: The config file, relative to the folder. By default archatlas.yml, if there is one.
  fail-on:
    description: The lowest level of finding that fails a pull request or a merge group. One of error, warning, note and never.
    default: error
  comment:
    description: When to comment on a pull request. One of always, on-findings and never.
    default: always
  site:
    description: When to build the site. With auto, on a push to the default branch and on a manual or scheduled run. Or always, or never.
    default: auto
  private-site:
    description: Set to true to build the site of a private repository. A Pages site is public even when its repository is not.
    default: "false"
  base-path:
    description: The path that the site is served under, such as /my-repo/. By default that of the repository's Pages site, followed by the subfolder.
  subfolder:
    description: Where the atlas lies in the repository's Pages site, when it is not the whole site.
  part:
    description: Set to true in a matrix job, to treat the folder as one part of a site that a later job joins.
    default: "false"
  all-parts:
    description: With part, the folders of all the parts, one a line. The report then takes the others' published atlases as peers.
  join:
    description: A folder that holds the downloaded parts. The step then joins them into one site, and does nothing else.
  parts:
    description: With join, how many parts there must be.
  title:
    description: With join or system, the title of the front page. By default the repository's name.
  peers:
    description: Other repositories, one a line, besides those of the base's config. Each is a published atlas, or the folder of a bundle or a checkout.
  peer-tokens:
    description: Lines of HOST=TOKEN, from secrets. Each token is sent only to its host.
  surface:
    description: A file to write the folder's surface to, relative to the workspace. The step then does nothing else.
  system:
    description: Repositories, one a line, each given as a peer is. The step then builds one atlas of them all, and does nothing else.
  atlas-url:
    description: The address of the published atlas, for the report's links. By default atlas_url in the config, or the Pages site if it holds an atlas.
  out:
    description: Where to write the site, the bundle and the reports, relative to the workspace. By default in the runner's temporary folder.
  cache:
    description: Set to false to neither read nor write the Actions cache.
    default: "true"
  model-key:
    description: The key of the model that the config names, from a secret. It is used only when the site is built.
  model-url:
    description: The address of the model's API, if it is not the provider's own.
  model-max-output-tokens:
    description: The most tokens in one answer, the model's thinking included. By default the config's max_output_tokens.
  token:
    description: Fetches missing commits, reads the Pages address and writes the comment.
    default: ${{ github.token }}

outputs:
  site:
    description: The folder of the built site. Empty when none was built.
  bundle:
    description: The folder of the bundle that the site was built from.
  base-path:
    description: The path that the site was built to be served under.
  report:
    description: The file that holds the whole report as Markdown. Empty when there was nothing to compare.
  report-json:
    description: The file that holds the report as JSON.
  report-sarif:
    description: The file that holds the findings as SARIF.
  verdict:
    description: The report's first line, as plain text.
  changes:
    description: How many symbols and files changed.
  impacted:
    description: How many others reach a changed one.
  errors:
    description: How many findings are errors.
  warnings:
    description: How many findings are warnings.
  notes:
    description: How many findings are notes.
  tests:
    description: The test files that may be worth running, as a JSON array of paths relative to the folder.
  tests-file:
    description: A file with the same paths, each ended by a NUL character, for xargs -0.

runs:
  using: node24
  main: action/bootstrap.ts
