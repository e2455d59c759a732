# Builds the site and publishes it. Set Settings > Pages > Source to "GitHub Actions" once.
name: Pages

on:
  push:
    branches: ["main", "master"]
  pull_request:
  workflow_dispatch:
  workflow_call:
    inputs:
      commit:
        description: The commit to publish, when the calling workflow has made a new one
        type: string

permissions: {}

concurrency:
  group: pages-${{ github.event.pull_request.number || 'deploy' }}
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v7
        with:
          ref: ${{ inputs.commit }}
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.15"
      - name: Install bibsite
        run: python -m pip install --constraint generator/bibsite/commands/init/starter/constraints.txt .
        env:
          PIP_BUILD_CONSTRAINT: generator/bibsite/commands/init/starter/constraints.txt
      - id: pages
        if: github.event_name != 'pull_request'
        uses: actions/configure-pages@v6
      # An unreadable record fails this step, so the published site stays as it is.
      - name: Build the site
        run: bibsite build --output site --base-url "$BASE_URL"
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
      - if: github.event_name != 'pull_request'
        uses: actions/upload-pages-artifact@v5
        with:
          path: site

  deploy:
    if: github.event_name != 'pull_request'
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
