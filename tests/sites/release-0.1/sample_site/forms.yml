forms:
  - name: rate_page
    title: Was this page helpful?
    description: Tell the authors whether this page helped, with an optional comment.
    pages: [install.md, flights.md]
    # To collect real answers, use `service: formspree` and its `action` instead.
    handler: js/rate-page.js
    button: Send feedback
    success: Thank you. (This sample sends nothing.)
    fields:
      - name: helpful
        label: It helped
        type: radio
        options: [Yes, No]
        required: true
        description: Whether the page answered the reader's question.
      - name: comment
        type: textarea
        rows: 2
        help: What was missing?
      - name: page
        type: hidden
        default: "{page.url}"
