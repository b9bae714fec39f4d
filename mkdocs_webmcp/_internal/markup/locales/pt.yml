# Model-translated. No native speaker has checked these texts.
submit: Enviar
cancel: Cancelar
choose_option: Escolha…
clear: Limpar a escolha
needs_javascript: Este formulário precisa de JavaScript.
not_started: Este formulário não carregou. Recarregue a página.
required: Preencha este campo.
choose: Escolha uma opção.
choose_one: Escolha pelo menos uma opção.
tick: Marque esta caixa.
min_length: Pelo menos {min} caracteres.
max_length: No máximo {max} caracteres.
lowest: No mínimo {min}.
highest: No máximo {max}.
earliest: Não antes de {min}.
latest: Não depois de {max}.
steps: Em passos de {step} a partir de {start}.
bad_email: Insira um endereço de e-mail, como name@example.org.
bad_url: Insira um URL completo, como https://example.org.
bad_format: O formato não é o esperado.
stray_space: Remova o espaço no início ou no fim.
unsafe_character: 'Este campo não pode conter: {characters}'
plain_value: "Use apenas letras, dígitos e . _ - / : @ +. Comece com uma letra, um dígito, . ou /. Não termine com dois-pontos."
incomplete: Complete ou corrija este valor.
several_addresses: Separe vários endereços com vírgulas.
every_tab: "Se omitido, retorna todas as abas."
default: 'Padrão: {value}.'
only_if: Somente quando {condition}.
required_if: Obrigatório quando {condition}.
required_then: Nesse caso, é obrigatório.
option_if: '{option} só está disponível quando {condition}.'
is: '{field} é {value}'
is_not: '{field} não é {value}'
includes: '{field} inclui {value}'
includes_not: '{field} não inclui {value}'
is_filled: '{field} tem um valor'
is_empty: o campo {field} está vazio
is_ticked: a caixa {field} está marcada
is_unticked: a caixa {field} não está marcada
both: '{first} e {second}'
either: '{first} ou {second}'
unavailable: "{option} não está disponível com as outras escolhas."
available: "Disponíveis: {options}."
depends_on: "As opções disponíveis dependem de {fields}."
way_out: "Mudar para {changes}"
moved: '{field} agora é {value}.'
missing: 'Para ver o resultado, preencha: {fields}'
my_result: Voltar às minhas escolhas
copy_link: Copiar link
link_ignored: 'O valor do link não foi usado em: {fields}'
link_lacks: "O link não inclui: {fields}"
confirm: Um agente preencheu este formulário. Verifique-o e confirme com “{button}”, ou cancele.
offered: Um agente preparou este formulário. Você pode continuar a preenchê-lo ou revisar os dados do agente.
review: Revisar
typed_on: Você ainda estava digitando. {unsent} Verifique os valores do agente e confirme novamente.
working: Processando…
success: Concluído.
answer_lacks: Chegou uma resposta, mas sem os detalhes esperados. Verifique o resultado antes de tentar novamente.
ready: O resultado está abaixo do formulário.
earlier: 'Enviado antes: {message}'
values: Valores enviados
agent_used: Um agente usou este formulário.
agents_values: Valores do agente
agent_failed: A solicitação de um agente falhou.
cancelled: O agente retirou a solicitação.
declined: A pessoa cancelou esta solicitação. {unsent}
you_cancelled: Cancelado. {unsent}
unsent: Nada foi enviado.
invalid: '{unsent} Corrija estes campos e tente novamente.'
failed: 'A solicitação falhou: {reason}'
not_done: Não deu certo.
not_loaded: Não foi possível carregar {url}. {unsent} Verifique a conexão e tente novamente. Se o site foi atualizado, recarregue a página.
timeout: Não houve resposta em {seconds} segundos.
offline: Não há conexão. {unsent} Tente novamente quando a conexão voltar.
unreachable: O servidor está inacessível ou não aceita solicitações deste site.
http_error: O servidor respondeu com HTTP {status}.
redirected: A solicitação foi redirecionada e terminou em {url}.
unconfirmed: A resposta não é uma confirmação.
reply_broke_off: A resposta foi interrompida.
reply_too_large: A resposta tem mais de {max} MB. Este é apenas o início.
one_file: Anexe apenas um arquivo.
files_too_large: Anexe no máximo {max} MB no total.
try_again: Tente novamente mais tarde.
delivery_unknown: Não se sabe se a solicitação chegou. Verifique antes de enviá-la novamente.
copy: Copiar
copied: Copiado
no_case: 'Não há texto para estas escolhas. Escolha uma destas: {cases}'
no_text: Não há texto para estas escolhas. Altere uma delas.
text_if: Há um quando {condition}.
rows: 'Resultados: {total}. Exibidos: {shown}.'
rows_left: "Linhas: {shown} de {total}."
search_rows: Pesquisa na tabela
any_option: Qualquer
show_more: Mostrar mais
offset: Quantos resultados pular. Para obter mais linhas, passe o next_{name} da última resposta.
no_results: Nenhum resultado.
no_match: 'Nenhum resultado para {field}: {value}.'
near_values: 'Valores parecidos: {values}.'
untick: "Nenhum resultado. Desmarque “{field}”."
link_open: Continuar em {host}
link_note: Nada foi enviado ainda. Abra o link para verificar e concluir.
link_too_long: O link teria {length} caracteres, e o máximo é {max}. Encurte o texto.
link_cut: Remova {count} caracteres.
link_dots: Uma parte do link não pode ser “.” nem “..”. Altere o valor.
link_left: 'Falta preencher lá: {labels}'
issue_title: Título
nothing_chosen: "nada"
ticked: "sim"
unticked: "não"
sheet_partial: "Esta lista não está completa. Ela tem as escolhas padrão e exemplos de outras opções. O resto está no formulário."
sheet_left_out: "Linhas omitidas aqui: {count}. O formulário tem todas."
form_is_tool: "A página tem um formulário para isso, que os agentes podem chamar como a ferramenta {name}."
form_data: "Todos os dados, em JSON"
form_asks: "O formulário pede: {fields}."
