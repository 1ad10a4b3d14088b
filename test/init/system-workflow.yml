name: System atlas

on:
  push:
    branches: [main]
  schedule:
    - cron: "17 4 * * *"
  workflow_dispatch:

permissions: {}

concurrency:
  group: ${{ github.workflow }}

jobs:
  surface:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { repository: acme/web, name: web }
          - { repository: acme/orders, name: orders }
    runs-on: ubuntu-latest
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
          repository: ${{ matrix.repository }}
          token: ${{ secrets.ATLAS_READ_TOKEN || github.token }} # a private repository needs the secret
          path: checkout
          persist-credentials: false
      - id: atlas
        uses: OWNER/archatlas@v0
        with:
          folder: checkout
          surface: surfaces/${{ matrix.name }}.json
      - uses: actions/upload-artifact@v7
        with:
          name: surface-${{ matrix.name }}
          path: surfaces/${{ matrix.name }}.json
          retention-days: 1
          overwrite: true

  # Runs even if a repository's job fails. The site then names that one as unread.
  system:
    needs: surface
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read # for the site's address
    outputs:
      site: ${{ steps.atlas.outputs.site }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: surface-*
          merge-multiple: true
          path: surfaces
      - id: atlas
        uses: OWNER/archatlas@v0
        with:
          system: |
            surfaces/web.json
            surfaces/orders.json
      - if: steps.atlas.outputs.site
        uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ steps.atlas.outputs.site }}

  deploy:
    needs: system
    if: needs.system.outputs.site && github.ref_name == github.event.repository.default_branch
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
