"""Presents MkDocs' files through the `DocsFile` protocol, which knows no site builder."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from mkdocs.structure.files import File, Files, InclusionLevel

from mkdocs_webmcp._internal.source.docs import leads_outside


def source_text(file: File) -> str:
    try:
        return file.content_string
    except (OSError, ValueError):
        return ""  # MkDocs is about to say what is wrong, or a plugin supplies the source.


@dataclass(frozen=True)
class _File:
    file: File
    serving: bool

    @property
    def path(self) -> str:
        return self.file.src_uri

    @property
    def url(self) -> str | None:
        return self.file.url if self.file.inclusion.is_in_serve() else None

    @property
    def is_withheld_draft(self) -> bool:
        return not self.serving and self.file.inclusion is InclusionLevel.DRAFT

    def is_outside(self) -> bool:
        source, folder = self.file.abs_src_path, self.file.src_dir
        if not source or not folder or self.file.generated_by:
            return False
        return leads_outside(Path(source), Path(folder))

    def read(self, at_most: int) -> bytes:
        if not self.file.abs_src_path:
            return self.file.content_bytes[:at_most]
        with Path(self.file.abs_src_path).open("rb") as source:
            return source.read(at_most)


@dataclass(frozen=True)
class DocsFiles(Mapping[str, _File]):
    files: Files
    serving: bool

    def __getitem__(self, path: str) -> _File:
        # mkdocs-static-i18n overrides this method to give the translated file, if there is one.
        if (file := self.files.get_file_from_path(path)) is None:
            raise KeyError(path)
        return _File(file, self.serving)

    def __iter__(self) -> Iterator[str]:
        return iter(self.files.src_uris)

    def __len__(self) -> int:
        return len(self.files)
