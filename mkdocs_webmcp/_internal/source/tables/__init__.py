"""CSV, TSV, JSON, YAML and TOML files as trees and tables."""
