name: Bug report
description: Something in Layover does not work.
labels: [bug]
body:
  - type: input
    id: version
    attributes:
      label: Layover version
      description: What `layover --version` prints.
      placeholder: "3.10"
  - type: textarea
    id: steps
    attributes:
      label: Steps to reproduce
    validations:
      required: true
  - type: dropdown
    id: os
    attributes:
      label: Operating system
      options: [Linux, macOS, Windows]
