"""Everything private. docs/architecture.md says which part has which job."""
