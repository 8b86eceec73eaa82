# Save as .pre-commit-config.yaml, replace OWNER, and run `pre-commit autoupdate` to pin `rev`.
repos:
  - repo: https://github.com/OWNER/deck-validator
    rev: main
    hooks:
      - id: deck-validator
        files: ^decks/
        args: [--format, commander]
