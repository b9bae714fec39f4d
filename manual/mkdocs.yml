# The manual as a site: `make manual`. Its pages are plain Markdown, which the hooks bring to life.
site_name: mkdocs-webmcp
site_description: Forms for people and tools for agents, declared in a page's front matter.
docs_dir: ../docs
exclude_docs: /airports.png  # The home page has the form itself.
# Only for the `github_issue` recipe. No host can have a name that ends in `.example`.
repo_url: https://github.example/OWNER/REPOSITORY
watch: [../README.md, hooks]

validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: material
  custom_dir: theme
  font: false
  features:
    - content.code.copy
    - navigation.footer
    - navigation.sections
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: {icon: material/weather-night, name: Switch to dark mode}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: {icon: material/weather-sunny, name: Switch to light mode}
extra_css: [manual.css]

markdown_extensions:
  - admonition
  - md_in_html
  - pymdownx.highlight: {pygments_lang_class: true}  # So that `read_page` names the language.
  - pymdownx.superfences
  - pymdownx.tabbed: {alternate_style: true}
  - toc: {permalink: true, toc_depth: 3}

# In this order: the first adds the home page, which has a recipe.
hooks:
  - hooks/repository.py
  - hooks/recipes.py
  - hooks/codes.py

plugins:
  - search
  - webmcp:
      site_tools: true
      llms_txt: true

nav:
  - Home: index.md
  - getting-started.md
  - Start from what you have:
      - sections.md
      - lookups.md
      - install-picker.md
      - sending.md
  - Write a form:
      - forms.md
      - fields.md
      - pickers.md
      - templates.md
      - sources.md
      - scripts.md
      - testing.md
  - Reach agents:
      - calls.md
      - mcp.md
      - site-tools.md
      - readers.md
  - Fit your site:
      - styling.md
      - zensical.md
      - compatibility.md
  - Reference:
      - options.md
      - diagnostics.md
      - manifest.md
      - limits.md
      - performance.md
      - architecture.md
