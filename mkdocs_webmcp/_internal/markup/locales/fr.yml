# Model-translated. No native speaker has checked these texts.
submit: Envoyer
cancel: Annuler
choose_option: Choisir…
clear: Effacer le choix
needs_javascript: Ce formulaire nécessite JavaScript.
not_started: Ce formulaire ne s’est pas chargé. Rechargez la page.
required: Remplissez ce champ.
choose: Faites un choix.
choose_one: Choisissez au moins une option.
tick: Cochez cette case.
min_length: Au moins {min} caractères.
max_length: Au plus {max} caractères.
lowest: Au moins {min}.
highest: Au plus {max}.
earliest: Pas avant {min}.
latest: Pas après {max}.
steps: Par pas de {step} à partir de {start}.
bad_email: Saisissez une adresse e-mail, par exemple nom@example.org.
bad_url: Saisissez une URL complète, par exemple https://example.org.
bad_format: Le format n’est pas celui qui est attendu.
stray_space: Supprimez l’espace au début ou à la fin.
unsafe_character: "Ce champ ne peut pas contenir : {characters}"
plain_value: "Utilisez seulement des lettres, des chiffres et . _ - / : @ +. Commencez par une lettre, un chiffre, . ou /. Ne terminez pas par deux-points."
incomplete: Complétez ou corrigez cette valeur.
several_addresses: Séparez les adresses par des virgules.
every_tab: "Sans valeur, tous les onglets sont renvoyés."
default: 'Par défaut : {value}.'
only_if: Seulement si {condition}.
required_if: Obligatoire si {condition}.
required_then: Il est alors obligatoire.
option_if: '{option} n’est disponible que si {condition}.'
is: '{field} vaut {value}'
is_not: '{field} ne vaut pas {value}'
includes: '{field} contient {value}'
includes_not: '{field} ne contient pas {value}'
is_filled: '{field} a une valeur'
is_empty: '{field} est vide'
is_ticked: '{field} est coché'
is_unticked: '{field} n’est pas coché'
both: '{first} et {second}'
either: '{first} ou {second}'
unavailable: "{option} n’est pas disponible avec les autres choix."
available: "Disponibles : {options}."
depends_on: "Les options disponibles dépendent de {fields}."
way_out: "Passer à {changes}"
moved: '{field} vaut maintenant {value}.'
missing: 'Pour voir le résultat, renseignez : {fields}'
my_result: Revenir à mes choix
copy_link: Copier le lien
link_ignored: 'La valeur du lien n’a pas été reprise pour : {fields}'
link_lacks: "Le lien ne contient pas : {fields}"
confirm: Un agent a rempli ce formulaire. Vérifiez-le, puis confirmez avec « {button} » ou annulez.
offered: Un agent a préparé ce formulaire. Vous pouvez poursuivre votre saisie ou vérifier celle de l’agent.
review: Vérifier
typed_on: Vous étiez en train d’écrire. {unsent} Vérifiez les valeurs de l’agent, puis confirmez à nouveau.
working: Traitement en cours…
success: Terminé.
answer_lacks: Une réponse est arrivée, mais sans les détails attendus. Vérifiez le résultat avant de réessayer.
ready: Le résultat se trouve sous le formulaire.
earlier: 'Envoi précédent : {message}'
values: Valeurs envoyées
agent_used: Un agent a utilisé ce formulaire.
agents_values: Valeurs de l’agent
agent_failed: La demande d’un agent n’a pas abouti.
cancelled: L’agent a retiré sa demande.
declined: La personne a annulé cette demande. {unsent}
you_cancelled: Annulé. {unsent}
unsent: Rien n’a été envoyé.
invalid: '{unsent} Corrigez ces champs et réessayez.'
failed: 'La demande a échoué : {reason}'
not_done: Cela n’a pas fonctionné.
not_loaded: Impossible de charger {url}. {unsent} Vérifiez la connexion et réessayez. Si le site a été mis à jour, rechargez la page.
timeout: Aucune réponse n’est arrivée en {seconds} secondes.
offline: Il n’y a pas de connexion. {unsent} Réessayez une fois la connexion rétablie.
unreachable: Le serveur est injoignable ou n’accepte pas les demandes de ce site.
http_error: Le serveur a répondu HTTP {status}.
redirected: La demande a été redirigée et a abouti à {url}.
unconfirmed: La réponse n’est pas une confirmation.
reply_broke_off: La réponse s’est interrompue.
reply_too_large: La réponse dépasse {max} Mo. Ceci n’en est que le début.
one_file: Ne joignez qu’un seul fichier.
files_too_large: Joignez au plus {max} Mo en tout.
try_again: Réessayez plus tard.
delivery_unknown: On ignore si la demande est arrivée. Vérifiez avant de la renvoyer.
copy: Copier
copied: Copié
no_case: 'Aucun texte ne correspond à ces choix. Choix possibles : {cases}'
no_text: Aucun texte ne correspond à ces choix. Modifiez l’un d’eux.
text_if: 'Il en existe un si {condition}.'
rows: 'Résultats : {total}. Affichés : {shown}.'
rows_left: "Lignes : {shown} sur {total}."
search_rows: Recherche dans le tableau
any_option: Indifférent
show_more: Afficher plus
offset: Nombre de résultats à sauter. Pour obtenir la suite, passez le next_{name} de la dernière réponse.
no_results: Aucun résultat.
no_match: "Aucun résultat pour {field} : {value}."
near_values: "Valeurs proches : {values}."
untick: "Aucun résultat. Décochez « {field} »."
link_open: Continuer sur {host}
link_note: Rien n’a encore été envoyé. Ouvrez le lien pour vérifier et terminer.
link_too_long: Le lien compterait {length} caractères, pour un maximum de {max}. Raccourcissez le texte.
link_cut: Retirez {count} caractères.
link_dots: Une partie du lien ne peut pas être « . » ou « .. ». Modifiez la valeur.
link_left: 'Reste à remplir sur place : {labels}'
issue_title: Titre
nothing_chosen: "aucun choix"
ticked: "oui"
unticked: "non"
sheet_partial: "Cette liste est incomplète. Elle contient les choix par défaut et des exemples d’autres options. Le formulaire donne le reste."
sheet_left_out: "Lignes omises ici : {count}. Le formulaire les contient toutes."
form_is_tool: "La page propose un formulaire pour cela, que les agents peuvent appeler avec l’outil {name}."
form_data: "Toutes ses données, en JSON"
form_asks: "Le formulaire demande : {fields}."
