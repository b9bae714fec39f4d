# The form
submit: Submit
cancel: Cancel
needs_javascript: This form needs JavaScript.
# Constraints, in parameter descriptions and beside invalid fields
required: Fill in this field.
choose_one: Choose at least one.
min_length: At least {min} characters.
max_length: At most {max} characters.
earliest: Not before {min}.
latest: Not after {max}.
steps: In steps of {step} from {start}.
several_addresses: Separate several addresses with commas.
default: "Default: {value}."
# A call
confirm: An agent filled in this form. Check it, then confirm with “{button}” or cancel.
working: Working…
success: Done.
values: Submitted values
cancelled: The agent withdrew its request.
declined: The person cancelled this request. Nothing was sent.
# Failures
invalid: Nothing was sent. Correct these fields and try again.
failed: "The request failed: {reason}"
not_loaded: Could not load {url}. Nothing was sent. Check the connection and try again.
timeout: There was no answer within {seconds} seconds.
unreachable: The server could not be reached, or does not accept requests from this site.
http_error: The server answered with HTTP {status}.
try_again: Try again later.
delivery_unknown: It is unknown whether the request arrived. Check before sending it again.
# template
copy: Copy
copied: Copied
no_case: "There is no text for these choices. Choose one of: {cases}"
# lookup and search
rows: "Matches: {total}. Shown: {shown}."
no_results: Nothing matches.
# link
link_open: Continue at {host}
link_note: Nothing has been sent yet. Open the link to check and finish.
link_too_long: The link would be {length} characters long, and at most {max} work. Shorten the text.
link_dots: A part of the link cannot be “.” or “..”. Change the value.
