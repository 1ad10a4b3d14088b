name: Atlas

on:
  push:
    branches: [main]
  pull_request:
  merge_group:
  workflow_dispatch:

permissions: {}

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  part:
    strategy:
      fail-fast: false # a finding in one part must not cancel the others' reports
      matrix:
        folder:
          - apps/web
          - services/api
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write # for the comment
      pages: read # for the site's address
    outputs:
      site: ${{ steps.atlas.outputs.site }}
      parts: ${{ strategy.job-total }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - id: atlas
        uses: OWNER/archatlas@v0
        with:
          folder: ${{ matrix.folder }}
          part: true
          all-parts: |
            apps/web
            services/api
      - if: steps.atlas.outputs.site
        uses: actions/upload-artifact@v7
        with:
          name: atlas-part-${{ strategy.job-index }}
          path: ${{ steps.atlas.outputs.site }}
          retention-days: 1
          overwrite: true

  # Skipped if any part fails, and fails if any is missing. Either way, nothing is published.
  join:
    needs: part
    if: needs.part.outputs.site
    runs-on: ubuntu-latest
    outputs:
      site: ${{ steps.atlas.outputs.site }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: atlas-part-*
          path: ${{ runner.temp }}/atlas-parts
      - id: atlas
        uses: OWNER/archatlas@v0
        with:
          join: ${{ runner.temp }}/atlas-parts
          parts: ${{ needs.part.outputs.parts }}
      - if: steps.atlas.outputs.site
        uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ steps.atlas.outputs.site }}

  deploy:
    needs: join
    if: needs.join.outputs.site && github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
