site_name: keyjury
site_description: Find out how good a keyphrase extractor is, by human judgment and on the public benchmarks.
strict: true
use_directory_urls: false # so that the pages open without a server; only the search needs one
hooks: [docs/tools/root_pages.py]
exclude_docs: /tools/
watch: [CONTRIBUTING.md, SECURITY.md]

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: readthedocs
  highlightjs: false # it would come from another site
  navigation_depth: 2
extra_css: [manual.css]

markdown_extensions:
  - toc: { permalink: "#" }

nav:
  - Home: index.md
  - Tutorial: tutorial.md
  - Python: python.md
  - Running a study:
      - For judges: judges.md
      - For admins: admins.md
      - Blind comparisons: comparison.md
      - Paying a crowd: crowd.md
      - A study over its life: life.md
      - A language model as judge: model-judge.md
      - Documents: documents.md
      - Languages: languages.md
  - Reading its results:
      - For researchers: researchers.md
      - Statistics: statistics.md
      - Export and import: export.md
  - Extractors:
      - Models: models.md
      - Many documents: batches.md
      - jury: jury.md
      - Training: training.md
      - CopyRNN and CorrRNN: neural.md
      - Language models and services: llm.md
  - Benchmarks:
      - Benchmarking: benchmark.md
      - F1@5, F1@M and semantic scores: kpeval.md
      - Datasets and predictions: datasets.md
      - Replication: replication.md
  - Operating it:
      - Deployment: deployment.md
      - Settings: settings.md
      - Performance: performance.md
      - Security: SECURITY.md
  - Reference:
      - Commands: commands.md
      - REST API: api.md
      - Glossary: glossary.md
  - Building on it:
      - Architecture: architecture.md
      - Contributing: CONTRIBUTING.md
