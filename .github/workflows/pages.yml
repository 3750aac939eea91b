# Publishes the static site to GitHub Pages. Read docs/publishing.md first.
name: Publish the site

on:
  workflow_dispatch:
    inputs:
      games:
        description: The games to offer, with commas between
        default: covens,shroud

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: make .venv/run.installed && .venv/bin/python -m tools.sitebuild --games "$GAMES"
        env:
          GAMES: ${{ inputs.games }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: build/site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
