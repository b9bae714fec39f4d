"""Everything private. The folders are the stages of a build: see docs/architecture.md."""
