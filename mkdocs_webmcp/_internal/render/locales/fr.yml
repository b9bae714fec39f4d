submit: Envoyer
cancel: Annuler
needs_javascript: Ce formulaire nécessite JavaScript.
required: Remplissez ce champ.
choose_one: Choisissez au moins une option.
min_length: Au moins {min} caractères.
max_length: Au plus {max} caractères.
earliest: Pas avant {min}.
latest: Pas après {max}.
steps: Par pas de {step} à partir de {start}.
several_addresses: Séparez les adresses par des virgules.
default: 'Par défaut : {value}.'
confirm: Un agent a rempli ce formulaire. Vérifiez-le, puis confirmez avec « {button} » ou annulez.
working: Traitement en cours…
success: Terminé.
values: Valeurs envoyées
cancelled: L’agent a retiré sa demande.
declined: La personne a annulé cette demande. Rien n’a été envoyé.
invalid: Rien n’a été envoyé. Corrigez ces champs et réessayez.
failed: 'La demande a échoué : {reason}'
not_loaded: Impossible de charger {url}. Rien n’a été envoyé. Vérifiez la connexion et réessayez.
timeout: Aucune réponse n’est arrivée en {seconds} secondes.
unreachable: Le serveur est injoignable ou n’accepte pas les demandes de ce site.
http_error: Le serveur a répondu HTTP {status}.
try_again: Réessayez plus tard.
delivery_unknown: On ignore si la demande est arrivée. Vérifiez avant de la renvoyer.
copy: Copier
copied: Copié
no_case: 'Aucun texte ne correspond à ces choix. Choix possibles : {cases}'
rows: 'Résultats : {total}. Affichés : {shown}.'
no_results: Aucun résultat.
link_open: Continuer sur {host}
link_note: Rien n’a encore été envoyé. Ouvrez le lien pour vérifier et terminer.
link_too_long: Le lien compterait {length} caractères, pour un maximum de {max}. Raccourcissez le texte.
link_dots: Une partie du lien ne peut pas être « . » ou « .. ». Modifiez la valeur.
