forms:
  - name: rate_page
    title: Was this page helpful?
    description: Tell the authors whether this page helped, with an optional comment.
    pages: [install.md, flights.md]
    # To collect real answers, use `service: formspree` and its `action` instead.
    handler: js/rate-page.js
    layout: compact
    button: Send
    success: Thank you. Your reference is {answer.result.id}. (This sample sends nothing.)
    fields:
      - name: helpful
        label: It helped
        type: radio
        options: [Yes, No]
        required: true
        description: Whether the page answered the reader's question.
      - name: comment
        label: What was missing
        when: {helpful: No}
      - name: page
        type: hidden
        default: "{page.url}"
