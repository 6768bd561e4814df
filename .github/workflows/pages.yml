name: Publish the site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    outputs:
      teacher: ${{ steps.build.outputs.teacher }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - id: build
        env:
          CARDLIB_TEACHER_SECRET: ${{ secrets.CARDLIB_TEACHER_SECRET }}
        run: |
          python start.py site --build-only
          folder=$(basename site/teacher-*)
          if [ -n "$CARDLIB_TEACHER_SECRET" ]; then folder=teacher-YOUR-SECRET; fi
          echo "teacher=$folder" >> "$GITHUB_OUTPUT"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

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
      - name: Show both links
        env:
          SITE: ${{ steps.deployment.outputs.page_url }}
          TEACHER: ${{ needs.build.outputs.teacher }}
        run: |
          {
            echo "**The students' link, to give out:** ${SITE%/}/"
            echo
            echo "**The teacher's link, to keep:** ${SITE%/}/$TEACHER/"
          } >> "$GITHUB_STEP_SUMMARY"
