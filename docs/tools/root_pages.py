"""An MkDocs hook that puts the repository's top-level pages on the site, beside those of docs/.

Links are written as they work in the repository, and lose their `../` or `docs/` here.
"""

from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

ROOT = Path(__file__).resolve().parents[2]
NAMES = ("CONTRIBUTING.md", "SECURITY.md", "CITATION.cff", "LICENSE")


def on_files(files: Files, config: MkDocsConfig) -> Files:
    for name in NAMES:
        files.append(File.generated(config, name, abs_src_path=str(ROOT / name)))
    return files


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    return markdown.replace("](docs/" if page.file.src_uri in NAMES else "](../", "](")
