# Model-translated. No native speaker has checked these texts.
submit: Invia
cancel: Annulla
choose_option: Scegli…
clear: Cancella la scelta
needs_javascript: Questo modulo richiede JavaScript.
not_started: Il modulo non è stato caricato. Ricarica la pagina.
required: Compila questo campo.
choose: Scegli un’opzione.
choose_one: Scegli almeno un’opzione.
tick: Seleziona questa casella.
min_length: Almeno {min} caratteri.
max_length: Al massimo {max} caratteri.
lowest: Almeno {min}.
highest: Al massimo {max}.
earliest: Non prima di {min}.
latest: Non dopo {max}.
steps: A passi di {step} a partire da {start}.
bad_email: Inserisci un indirizzo email, come name@example.org.
bad_url: Inserisci un URL completo, come https://example.org.
bad_format: Il formato non è quello previsto.
stray_space: Rimuovi lo spazio all’inizio o alla fine.
unsafe_character: 'Questo campo non può contenere: {characters}'
plain_value: "Usa solo lettere, cifre e . _ - / : @ +. Inizia con una lettera, una cifra, . o /. Non terminare con i due punti."
incomplete: Completa o correggi questo valore.
several_addresses: Separa più indirizzi con virgole.
every_tab: "Se omesso, restituisce tutte le schede."
default: 'Valore predefinito: {value}.'
only_if: Solo se {condition}.
required_if: Obbligatorio se {condition}.
required_then: In tal caso è obbligatorio.
option_if: '{option} è disponibile solo se {condition}.'
is: '{field} è {value}'
is_not: '{field} non è {value}'
includes: '{field} include {value}'
includes_not: '{field} non include {value}'
is_filled: '{field} ha un valore'
is_empty: il campo {field} è vuoto
is_ticked: la casella {field} è selezionata
is_unticked: la casella {field} non è selezionata
both: '{first} e {second}'
either: '{first} o {second}'
unavailable: "{option} non è disponibile con le altre scelte."
available: "Disponibili: {options}."
depends_on: "Le opzioni disponibili dipendono da {fields}."
way_out: "Passa a {changes}"
moved: '{field} ora è {value}.'
missing: 'Per vedere il risultato, compila: {fields}'
my_result: Torna alle mie scelte
copy_link: Copia link
link_ignored: 'Il valore del link non è stato usato per: {fields}'
link_lacks: "Il link non include: {fields}"
confirm: Un agente ha compilato questo modulo. Controllalo, poi conferma con «{button}» o annulla.
offered: Un agente ha preparato questo modulo. Puoi continuare con i tuoi dati o esaminare quelli dell’agente.
review: Esamina
typed_on: Stavi ancora scrivendo. {unsent} Controlla i valori dell’agente, poi conferma di nuovo.
working: Elaborazione…
success: Fatto.
answer_lacks: È arrivata una risposta, ma senza i dettagli attesi. Controlla l’esito prima di riprovare.
ready: Il risultato è sotto il modulo.
earlier: 'Inviato in precedenza: {message}'
values: Valori inviati
agent_used: Un agente ha usato questo modulo.
agents_values: Valori dell’agente
agent_failed: La richiesta di un agente non è riuscita.
cancelled: L’agente ha ritirato la richiesta.
declined: La persona ha annullato questa richiesta. {unsent}
you_cancelled: Annullato. {unsent}
unsent: Non è stato inviato nulla.
invalid: '{unsent} Correggi questi campi e riprova.'
failed: 'La richiesta non è riuscita: {reason}'
not_done: Non ha funzionato.
not_loaded: Impossibile caricare {url}. {unsent} Controlla la connessione e riprova. Se il sito è stato aggiornato, ricarica la pagina.
timeout: Nessuna risposta entro {seconds} secondi.
offline: Non c’è connessione. {unsent} Riprova quando torni online.
unreachable: Il server non è raggiungibile o non accetta richieste da questo sito.
http_error: Il server ha risposto con HTTP {status}.
redirected: La richiesta è stata reindirizzata ed è terminata su {url}.
unconfirmed: La risposta non è una conferma.
reply_broke_off: La risposta si è interrotta.
reply_too_large: La risposta supera {max} MB. Questo è solo l’inizio.
one_file: Allega un solo file.
files_too_large: Allega al massimo {max} MB in tutto.
try_again: Riprova più tardi.
delivery_unknown: Non si sa se la richiesta sia arrivata. Controlla prima di inviarla di nuovo.
copy: Copia
copied: Copiato
no_case: 'Non c’è un testo per queste scelte. Scegli tra: {cases}'
no_text: Non c’è un testo per queste scelte. Cambiane una.
text_if: Ce n’è uno se {condition}.
rows: 'Risultati: {total}. Mostrati: {shown}.'
rows_left: "Righe: {shown} di {total}."
search_rows: Ricerca nella tabella
any_option: Qualsiasi
show_more: Mostra altri
offset: Quanti risultati saltare. Per ottenere altre righe, passa il next_{name} dell’ultima risposta.
no_results: Nessun risultato.
no_match: 'Nessun risultato per {field}: {value}.'
near_values: 'Valori simili: {values}.'
untick: "Nessun risultato. Deseleziona «{field}»."
link_open: Continua su {host}
link_note: Non è stato ancora inviato nulla. Apri il link per controllare e concludere.
link_too_long: Il link sarebbe lungo {length} caratteri, e il massimo è {max}. Accorcia il testo.
link_cut: Togli {count} caratteri.
link_dots: Una parte del link non può essere «.» o «..». Cambia il valore.
link_left: 'Resta da compilare lì: {labels}'
issue_title: Titolo
nothing_chosen: "nessuna scelta"
ticked: "sì"
unticked: "no"
sheet_partial: "Questo elenco non è completo. Contiene le scelte predefinite ed esempi di altre opzioni. Il resto è nel modulo."
sheet_left_out: "Righe omesse qui: {count}. Il modulo le contiene tutte."
form_is_tool: "La pagina ha un modulo per questo, che gli agenti possono chiamare come strumento {name}."
form_data: "Tutti i dati, in JSON"
form_asks: "Il modulo chiede: {fields}."
