# The form
submit: Submit
cancel: Cancel
choose_option: Choose…
clear: Clear choice
needs_javascript: This form needs JavaScript.
not_started: This form has not loaded. Reload the page.
# Constraints, in parameter descriptions and beside invalid fields
required: Fill in this field.
choose: Choose one.
choose_one: Choose at least one.
tick: Tick this box.
min_length: At least {min} characters.
max_length: At most {max} characters.
lowest: At least {min}.
highest: At most {max}.
earliest: Not before {min}.
latest: Not after {max}.
steps: In steps of {step} from {start}.
bad_email: Enter an email address, such as name@example.org.
bad_url: Enter a whole URL, such as https://example.org.
bad_format: This is not in the expected format.
stray_space: Remove the space at the start or end.
unsafe_character: "This cannot hold: {characters}"
plain_value: "Use only letters, digits and . _ - / : @ +. Start with a letter, a digit, . or /. Do not end with a colon."
incomplete: Complete or correct this value.
several_addresses: Separate several addresses with commas.
every_tab: "Leave it out to get every tab."
default: "Default: {value}."
# Conditions
only_if: Only if {condition}.
required_if: Required if {condition}.
required_then: It is then required.
option_if: '{option} is available only if {condition}.'
is: '{field} is {value}'
is_not: '{field} is not {value}'
includes: '{field} includes {value}'
includes_not: '{field} does not include {value}'
is_filled: '{field} has a value'
is_empty: '{field} is empty'
is_ticked: '{field} is ticked'
is_unticked: '{field} is not ticked'
both: '{first} and {second}'
either: '{first} or {second}'
unavailable: "{option} is not available with the other choices."
available: "Available: {options}."
depends_on: "Which options are available depends on {fields}."
way_out: "Switch to {changes}"
moved: '{field} is now {value}.'
# live and share
missing: 'To see the result, fill in: {fields}'
my_result: Back to my choices
copy_link: Copy link
link_ignored: 'The link’s value was not used for: {fields}'
link_lacks: "The link leaves out: {fields}"
# A call
confirm: An agent filled in this form. Check it, then confirm with “{button}” or cancel.
offered: An agent has prepared this form. You can go on with your own entry, or review the agent’s.
review: Review
typed_on: This is not confirmed, since you were still typing. {unsent} Check the agent’s values, then confirm again.
working: Working…
success: Done.
answer_lacks: An answer came, but without the expected details. Check the outcome before trying again.
ready: The result is below the form.
earlier: 'Sent earlier: {message}'
values: Submitted values
agent_used: An agent used this form.
agents_values: The agent’s values
agent_failed: An agent’s request did not succeed.
cancelled: The agent withdrew its request.
declined: The person cancelled this request. {unsent}
you_cancelled: Cancelled. {unsent}
# Failures
# Only a form that sends has this sentence. Any other leaves out each {unsent}.
unsent: Nothing was sent.
invalid: '{unsent} Correct these fields and try again.'
failed: "The request failed: {reason}"
not_done: That did not work.
not_loaded: Could not load {url}. {unsent} Check the connection and try again. If the site has been updated, reload the page.
timeout: There was no answer within {seconds} seconds.
offline: There is no connection. {unsent} Try again when you are back online.
unreachable: The server could not be reached, or does not accept requests from this site.
http_error: The server answered with HTTP {status}.
redirected: The request was redirected, and ended at {url}.
unconfirmed: The reply is no confirmation.
reply_broke_off: The reply broke off.
reply_too_large: The reply is larger than {max} MB. This is only its start.
one_file: Attach only one file.
files_too_large: Attach at most {max} MB in all.
try_again: Try again later.
delivery_unknown: It is unknown whether the request arrived. Check before sending it again.
# template
copy: Copy
copied: Copied
no_case: "There is no text for these choices. Choose one of: {cases}"
no_text: There is no text for these choices. Change one of them.
text_if: 'There is one if {condition}.'
# lookup, table and search
rows: "Matches: {total}. Shown: {shown}."
rows_left: "Rows: {shown} of {total}."
search_rows: Table search
any_option: Any
show_more: Show more
offset: How many matches to skip. To get more rows, pass the next_{name} of the last answer.
no_results: Nothing matches.
no_match: "Nothing matches {field}: {value}."
near_values: "Near values: {values}."
untick: "Nothing matches. Untick “{field}”."
# link
link_open: Continue at {host}
link_note: Nothing has been sent yet. Open the link to check and finish.
link_too_long: The link would be {length} characters long, and at most {max} work. Shorten the text.
link_cut: Cut {count} characters.
link_dots: A part of the link cannot be “.” or “..”. Change the value.
link_left: 'Left to fill in there: {labels}'
issue_title: Title
# For whoever only reads the page
nothing_chosen: "none"
ticked: "yes"
unticked: "no"
sheet_partial: "This list is not complete. It has the default choices, and examples of other options. The form has the rest."
sheet_left_out: "Rows left out here: {count}. The form has them all."
form_is_tool: "The page has a form for this, which agents can call as the tool {name}."
form_data: "All its data, as JSON"
form_asks: "Asks for: {fields}."
