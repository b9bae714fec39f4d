# Model-translated. No native speaker has checked these texts.
submit: Absenden
cancel: Abbrechen
choose_option: Auswählen …
clear: Auswahl aufheben
needs_javascript: Dieses Formular benötigt JavaScript.
not_started: Dieses Formular wurde nicht geladen. Laden Sie die Seite neu.
required: Füllen Sie dieses Feld aus.
choose: Treffen Sie eine Auswahl.
choose_one: Wählen Sie mindestens eine Option.
tick: Kreuzen Sie dieses Kästchen an.
min_length: Mindestens {min} Zeichen.
max_length: Höchstens {max} Zeichen.
lowest: Mindestens {min}.
highest: Höchstens {max}.
earliest: Frühestens {min}.
latest: Spätestens {max}.
steps: In Schritten von {step} ab {start}.
bad_email: Geben Sie eine E-Mail-Adresse ein, etwa name@example.org.
bad_url: Geben Sie eine vollständige URL ein, etwa https://example.org.
bad_format: Das entspricht nicht dem erwarteten Format.
stray_space: Entfernen Sie das Leerzeichen am Anfang oder Ende.
unsafe_character: "Diese Zeichen sind hier nicht möglich: {characters}"
plain_value: "Nur Buchstaben, Ziffern und . _ - / : @ + sind möglich. Am Anfang steht ein Buchstabe, eine Ziffer, . oder /, am Ende kein Doppelpunkt."
incomplete: Vervollständigen oder korrigieren Sie diesen Wert.
several_addresses: Trennen Sie mehrere Adressen durch Kommas.
every_tab: "Ohne Angabe kommen alle Tabs."
default: 'Standard: {value}.'
only_if: 'Nur wenn gilt: {condition}.'
required_if: 'Erforderlich, wenn gilt: {condition}.'
required_then: Dann ist es erforderlich.
option_if: '{option} ist nur verfügbar, wenn gilt: {condition}.'
is: '{field} ist {value}'
is_not: '{field} ist nicht {value}'
includes: '{field} enthält {value}'
includes_not: '{field} enthält nicht {value}'
is_filled: '{field} hat einen Wert'
is_empty: '{field} ist leer'
is_ticked: '{field} ist angekreuzt'
is_unticked: '{field} ist nicht angekreuzt'
both: '{first} und {second}'
either: '{first} oder {second}'
unavailable: "{option} ist mit der übrigen Auswahl nicht verfügbar."
available: "Verfügbar: {options}."
depends_on: "Welche Optionen verfügbar sind, hängt ab von {fields}."
way_out: "Wechseln zu {changes}"
moved: '{field} ist jetzt {value}.'
missing: 'Für das Ergebnis fehlt noch: {fields}'
my_result: Zurück zu meiner Auswahl
copy_link: Link kopieren
link_ignored: 'Der Wert aus dem Link wurde nicht übernommen für: {fields}'
link_lacks: "Im Link fehlt: {fields}"
confirm: Ein Agent hat dieses Formular ausgefüllt. Prüfen Sie es und bestätigen Sie mit „{button}“ oder brechen Sie ab.
offered: Ein Agent hat dieses Formular vorbereitet. Sie können Ihre Eingabe fortsetzen oder die des Agenten prüfen.
review: Prüfen
typed_on: Sie haben noch getippt. {unsent} Prüfen Sie die Werte des Agenten und bestätigen Sie erneut.
working: Wird bearbeitet …
success: Fertig.
answer_lacks: Es kam eine Antwort, aber ohne die erwarteten Angaben. Prüfen Sie das Ergebnis, bevor Sie es erneut versuchen.
ready: Das Ergebnis steht unter dem Formular.
earlier: 'Zuvor gesendet: {message}'
values: Übermittelte Werte
agent_used: Ein Agent hat dieses Formular verwendet.
agents_values: Die Werte des Agenten
agent_failed: Die Anfrage eines Agenten war nicht erfolgreich.
cancelled: Der Agent hat seine Anfrage zurückgezogen.
declined: Die Person hat diese Anfrage abgebrochen. {unsent}
you_cancelled: Abgebrochen. {unsent}
unsent: Es wurde nichts gesendet.
invalid: '{unsent} Korrigieren Sie diese Felder und versuchen Sie es erneut.'
failed: 'Die Anfrage ist fehlgeschlagen: {reason}'
not_done: Das hat nicht geklappt.
not_loaded: '{url} konnte nicht geladen werden. {unsent} Prüfen Sie die Verbindung und versuchen Sie es erneut. Falls die Website aktualisiert wurde, laden Sie die Seite neu.'
timeout: Innerhalb von {seconds} Sekunden kam keine Antwort.
offline: Es besteht keine Verbindung. {unsent} Versuchen Sie es erneut, sobald Sie wieder online sind.
unreachable: Der Server ist nicht erreichbar oder nimmt keine Anfragen dieser Website an.
http_error: Der Server antwortete mit HTTP {status}.
redirected: Die Anfrage wurde umgeleitet und endete bei {url}.
unconfirmed: Die Antwort ist keine Bestätigung.
reply_broke_off: Die Antwort ist abgebrochen.
reply_too_large: Die Antwort ist größer als {max} MB. Dies ist nur ihr Anfang.
one_file: Hängen Sie nur eine Datei an.
files_too_large: Hängen Sie insgesamt höchstens {max} MB an.
try_again: Versuchen Sie es später erneut.
delivery_unknown: Ob die Anfrage angekommen ist, ist unbekannt. Prüfen Sie das, bevor Sie sie erneut senden.
copy: Kopieren
copied: Kopiert
no_case: 'Für diese Auswahl gibt es keinen Text. Möglich sind: {cases}'
no_text: Für diese Auswahl gibt es keinen Text. Ändern Sie eine Angabe.
text_if: 'Es gibt einen, wenn gilt: {condition}.'
rows: 'Treffer: {total}. Angezeigt: {shown}.'
rows_left: "Zeilen: {shown} von {total}."
search_rows: Tabellensuche
any_option: Alle
show_more: Mehr anzeigen
offset: Wie viele Treffer übersprungen werden. Für weitere Zeilen next_{name} aus der letzten Antwort übergeben.
no_results: Keine Treffer.
no_match: "Keine Treffer für {field}: {value}."
near_values: "Ähnliche Werte: {values}."
untick: "Keine Treffer. Entfernen Sie das Häkchen bei „{field}“."
link_open: Weiter zu {host}
link_note: Es wurde noch nichts gesendet. Öffnen Sie den Link, um zu prüfen und abzuschließen.
link_too_long: Der Link wäre {length} Zeichen lang, möglich sind höchstens {max}. Kürzen Sie den Text.
link_cut: Kürzen Sie um {count} Zeichen.
link_dots: Ein Teil des Links darf nicht „.“ oder „..“ sein. Ändern Sie den Wert.
link_left: 'Dort noch auszufüllen: {labels}'
issue_title: Titel
nothing_chosen: "keine Auswahl"
ticked: "ja"
unticked: "nein"
sheet_partial: "Diese Liste ist unvollständig. Sie enthält die Vorauswahl und Beispiele für weitere Optionen. Den Rest bietet das Formular."
sheet_left_out: "Hier ausgelassene Zeilen: {count}. Das Formular enthält alle."
form_is_tool: "Die Seite hat dafür ein Formular, das Agenten als Tool {name} aufrufen können."
form_data: "Alle Daten als JSON"
form_asks: "Das Formular fragt nach: {fields}."
