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
  atlas:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write # for the comment
      pages: read # for the site's address
    outputs:
      site: ${{ steps.atlas.outputs.site }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - id: atlas
        uses: ./
      - if: steps.atlas.outputs.site
        uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ steps.atlas.outputs.site }}

  deploy:
    needs: atlas
    if: needs.atlas.outputs.site && github.ref_name == github.event.repository.default_branch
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
