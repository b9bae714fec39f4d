forms:
  - name: find_diagnostic
    description: Find the cause of a build's error, warning or advice, and how to fix it.
    live: true
    share: true
    layout: compact
    lookup: codes.json  # Made by hooks/codes.py.
    limit: 5
    columns:
      - {name: code, markdown: true}
      - level
      - {name: cause, markdown: true}
      - {name: fix, markdown: true}
    fields:
      - {name: text, label: Code or words, type: search, placeholder: unknown-key}
      - {name: level, label: Only these levels, type: checkboxes, options: [error, warning, advice]}
    examples:
      - input: {text: duplicate-field}
        expect: Rename one.
