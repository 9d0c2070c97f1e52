"""Every printed word. A language is one TOML file in this folder: see docs/languages.md."""
