site_name: Layover
site_description: Docs of a made-up flight data library, and the sample site of mkdocs-webmcp.
repo_url: https://example.org/layover  # Made up. Yours is https://github.com/OWNER/REPOSITORY.
repo_name: layover
docs_dir: sample_site
exclude_docs: |
  *.py
  __pycache__/
  /forms.yml
  /data/builds.json

theme:
  name: material
  font: false
  features:
    - content.code.copy
    - navigation.footer
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: {icon: material/weather-night, name: Switch to dark mode}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: {icon: material/weather-sunny, name: Switch to light mode}

markdown_extensions:
  - admonition
  - attr_list
  - md_in_html
  - mkdocs_webmcp.zensical  # Does nothing under MkDocs.
  - pymdownx.details
  - pymdownx.superfences
  - pymdownx.tabbed: {alternate_style: true}
  - toc: {permalink: true}

hooks:
  - sample_site/show_yaml.py

plugins:
  - search
  - webmcp:
      shared_forms: sample_site/forms.yml
      site_tools: true
      llms_txt: true

nav:
  - index.md
  - install.md
  - deploy.md
  - airports.md
  - flights.md
  - support.md
  - report-a-bug.md
  - feedback.md
  - ask.md
  - agents.md
  - playground.md
