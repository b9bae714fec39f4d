# Model-translated. No native speaker has checked these texts.
submit: Enviar
cancel: Cancelar
choose_option: Elegir…
clear: Quitar la selección
needs_javascript: Este formulario necesita JavaScript.
not_started: Este formulario no se ha cargado. Recargue la página.
required: Rellene este campo.
choose: Elija una opción.
choose_one: Elija al menos una opción.
tick: Marque esta casilla.
min_length: Al menos {min} caracteres.
max_length: Como máximo {max} caracteres.
lowest: Como mínimo {min}.
highest: Como máximo {max}.
earliest: No antes de {min}.
latest: No después de {max}.
steps: En pasos de {step} a partir de {start}.
bad_email: Escriba una dirección de correo, como nombre@example.org.
bad_url: Escriba una URL completa, como https://example.org.
bad_format: No tiene el formato esperado.
stray_space: Quite el espacio del principio o del final.
unsafe_character: "Esto no puede contener: {characters}"
plain_value: "Usa solo letras, dígitos y . _ - / : @ +. Empieza por una letra, un dígito, . o /. No termines con dos puntos."
incomplete: Complete o corrija este valor.
several_addresses: Separe las direcciones con comas.
every_tab: "Si se omite, se obtienen todas las pestañas."
default: 'Valor predeterminado: {value}.'
only_if: Solo si {condition}.
required_if: Obligatorio si {condition}.
required_then: En ese caso es obligatorio.
option_if: '{option} solo está disponible si {condition}.'
is: '{field} es {value}'
is_not: '{field} no es {value}'
includes: '{field} incluye {value}'
includes_not: '{field} no incluye {value}'
is_filled: '{field} tiene un valor'
is_empty: '{field} está vacío'
is_ticked: '{field} está marcado'
is_unticked: '{field} no está marcado'
both: '{first} y {second}'
either: '{first} o {second}'
unavailable: "{option} no está disponible con las demás opciones elegidas."
available: "Disponibles: {options}."
depends_on: "Las opciones disponibles dependen de {fields}."
way_out: "Cambiar a {changes}"
moved: '{field} ahora es {value}.'
missing: 'Para ver el resultado, complete: {fields}'
my_result: Volver a mis opciones
copy_link: Copiar enlace
link_ignored: 'No se ha usado el valor del enlace para: {fields}'
link_lacks: "El enlace no incluye: {fields}"
confirm: Un agente ha rellenado este formulario. Revíselo y confirme con «{button}», o cancele.
offered: Un agente ha preparado este formulario. Puede seguir con sus datos o revisar los del agente.
review: Revisar
typed_on: Aún estaba escribiendo. {unsent} Revise los valores del agente y confirme de nuevo.
working: Procesando…
success: Hecho.
answer_lacks: Llegó una respuesta, pero sin los datos esperados. Compruebe el resultado antes de volver a intentarlo.
ready: El resultado está debajo del formulario.
earlier: 'Envío anterior: {message}'
values: Valores enviados
agent_used: Un agente ha usado este formulario.
agents_values: Valores del agente
agent_failed: La solicitud de un agente no ha funcionado.
cancelled: El agente ha retirado su solicitud.
declined: La persona ha cancelado esta solicitud. {unsent}
you_cancelled: Cancelado. {unsent}
unsent: No se ha enviado nada.
invalid: '{unsent} Corrija estos campos e inténtelo de nuevo.'
failed: 'La solicitud ha fallado: {reason}'
not_done: No ha funcionado.
not_loaded: No se ha podido cargar {url}. {unsent} Compruebe la conexión e inténtelo de nuevo. Si el sitio se ha actualizado, recargue la página.
timeout: No hubo respuesta en {seconds} segundos.
offline: No hay conexión. {unsent} Inténtelo de nuevo cuando vuelva a tener conexión.
unreachable: El servidor no está accesible o no acepta solicitudes de este sitio.
http_error: El servidor respondió con HTTP {status}.
redirected: La solicitud se redirigió y terminó en {url}.
unconfirmed: La respuesta no es una confirmación.
reply_broke_off: La respuesta se interrumpió.
reply_too_large: La respuesta supera {max} MB. Esto es solo el principio.
one_file: Adjunte un solo archivo.
files_too_large: Adjunte como máximo {max} MB en total.
try_again: Inténtelo de nuevo más tarde.
delivery_unknown: No se sabe si la solicitud ha llegado. Compruébelo antes de volver a enviarla.
copy: Copiar
copied: Copiado
no_case: 'No hay texto para estas opciones. Elija una de estas: {cases}'
no_text: No hay texto para estas opciones. Cambie alguna.
text_if: 'Hay texto si {condition}.'
rows: 'Coincidencias: {total}. Mostradas: {shown}.'
rows_left: "Filas: {shown} de {total}."
search_rows: Búsqueda en la tabla
any_option: Cualquiera
show_more: Mostrar más
offset: Cuántas coincidencias omitir. Para obtener más filas, pasa el next_{name} de la última respuesta.
no_results: No hay coincidencias.
no_match: "No hay coincidencias para {field}: {value}."
near_values: "Valores parecidos: {values}."
untick: "No hay coincidencias. Desmarque «{field}»."
link_open: Continuar en {host}
link_note: Aún no se ha enviado nada. Abra el enlace para revisar y terminar.
link_too_long: El enlace tendría {length} caracteres y el máximo es {max}. Acorte el texto.
link_cut: Quite {count} caracteres.
link_dots: Una parte del enlace no puede ser «.» ni «..». Cambie el valor.
link_left: 'Queda por rellenar allí: {labels}'
issue_title: Título
nothing_chosen: "nada"
ticked: "sí"
unticked: "no"
sheet_partial: "Esta lista no está completa. Incluye las opciones predeterminadas y ejemplos de otras. El resto está en el formulario."
sheet_left_out: "Filas omitidas aquí: {count}. El formulario las tiene todas."
form_is_tool: "La página tiene un formulario para esto, que los agentes pueden llamar como la herramienta {name}."
form_data: "Todos sus datos, en JSON"
form_asks: "El formulario pide: {fields}."
