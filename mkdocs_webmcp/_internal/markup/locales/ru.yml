# Model-translated. No native speaker has checked these texts.
submit: Отправить
cancel: Отмена
choose_option: Выберите…
clear: Сбросить выбор
needs_javascript: Для этой формы нужен JavaScript.
not_started: Форма не загрузилась. Обновите страницу.
required: Заполните это поле.
choose: Выберите один вариант.
choose_one: Выберите хотя бы один вариант.
tick: Установите этот флажок.
min_length: 'Минимум символов: {min}.'
max_length: 'Максимум символов: {max}.'
lowest: Не меньше {min}.
highest: Не больше {max}.
earliest: Не раньше {min}.
latest: Не позже {max}.
steps: С шагом {step}, начиная с {start}.
bad_email: Введите адрес электронной почты, например name@example.org.
bad_url: Введите полный URL, например https://example.org.
bad_format: Неверный формат.
stray_space: Уберите пробел в начале или в конце.
unsafe_character: 'Здесь нельзя использовать: {characters}'
plain_value: "Допустимы только буквы, цифры и . _ - / : @ +. Начните с буквы, цифры, . или /. Не заканчивайте двоеточием."
incomplete: Дополните или исправьте это значение.
several_addresses: Разделяйте адреса запятыми.
every_tab: "Без значения возвращаются все вкладки."
default: 'По умолчанию: {value}.'
only_if: Только если {condition}.
required_if: Обязательно, если {condition}.
required_then: В этом случае поле обязательно.
option_if: Вариант {option} доступен, только если {condition}.
is: '{field} — {value}'
is_not: '{field} — не {value}'
includes: '{field} включает {value}'
includes_not: '{field} не включает {value}'
is_filled: поле {field} заполнено
is_empty: поле {field} пусто
is_ticked: флажок {field} установлен
is_unticked: флажок {field} снят
both: '{first} и {second}'
either: '{first} или {second}'
unavailable: "Вариант {option} недоступен при остальных выбранных значениях."
available: "Доступны: {options}."
depends_on: "Доступные варианты зависят от: {fields}."
way_out: "Переключить на {changes}"
moved: '{field} теперь — {value}.'
missing: 'Чтобы увидеть результат, заполните: {fields}'
my_result: Вернуться к моему выбору
copy_link: Копировать ссылку
link_ignored: 'Значение из ссылки не использовано для: {fields}'
link_lacks: "В ссылку не вошло: {fields}"
confirm: Эту форму заполнил агент. Проверьте её, затем подтвердите кнопкой «{button}» или отмените.
offered: Агент подготовил эту форму. Можно продолжить свой ввод или просмотреть данные агента.
review: Просмотреть
typed_on: Вы ещё печатали. {unsent} Проверьте значения агента и подтвердите снова.
working: Выполняется…
success: Готово.
answer_lacks: Ответ получен, но без ожидаемых данных. Проверьте результат, прежде чем повторять попытку.
ready: Результат — под формой.
earlier: 'Отправлено ранее: {message}'
values: Отправленные значения
agent_used: Этой формой воспользовался агент.
agents_values: Значения агента
agent_failed: Запрос агента не выполнен.
cancelled: Агент отозвал свой запрос.
declined: Пользователь отменил этот запрос. {unsent}
you_cancelled: Отменено. {unsent}
unsent: Ничего не отправлено.
invalid: '{unsent} Исправьте эти поля и повторите попытку.'
failed: 'Запрос не выполнен: {reason}'
not_done: Не получилось.
not_loaded: Не удалось загрузить {url}. {unsent} Проверьте соединение и повторите попытку. Если сайт обновился, перезагрузите страницу.
timeout: Ответа не было в течение {seconds} с.
offline: Нет соединения. {unsent} Повторите попытку, когда связь появится.
unreachable: Сервер недоступен или не принимает запросы с этого сайта.
http_error: Сервер ответил кодом HTTP {status}.
redirected: Запрос был перенаправлен и завершился на {url}.
unconfirmed: Ответ не является подтверждением.
reply_broke_off: Ответ оборвался.
reply_too_large: Ответ больше {max} МБ. Это только его начало.
one_file: Прикрепите только один файл.
files_too_large: Прикрепите не больше {max} МБ в сумме.
try_again: Повторите попытку позже.
delivery_unknown: Неизвестно, дошёл ли запрос. Проверьте, прежде чем отправлять его снова.
copy: Копировать
copied: Скопировано
no_case: 'Для такого выбора нет текста. Выберите одно из: {cases}'
no_text: Для такого выбора нет текста. Измените один из параметров.
text_if: Он есть, если {condition}.
rows: 'Найдено: {total}. Показано: {shown}.'
rows_left: "Строк: {shown} из {total}."
search_rows: Поиск по таблице
any_option: Любое
show_more: Показать ещё
offset: Сколько совпадений пропустить. Чтобы получить ещё строки, передайте next_{name} из последнего ответа.
no_results: Ничего не найдено.
no_match: 'Ничего не найдено для {field}: {value}.'
near_values: 'Похожие значения: {values}.'
untick: "Ничего не найдено. Снимите флажок «{field}»."
link_open: Продолжить на {host}
link_note: Пока ничего не отправлено. Откройте ссылку, чтобы проверить и завершить.
link_too_long: Длина ссылки в символах составила бы {length}, а максимум — {max}. Сократите текст.
link_cut: 'Нужно убрать символов: {count}.'
link_dots: Часть ссылки не может быть «.» или «..». Измените значение.
link_left: 'Там останется заполнить: {labels}'
issue_title: Заголовок
nothing_chosen: "не выбрано"
ticked: "да"
unticked: "нет"
sheet_partial: "Этот список неполон. В нём есть выбор по умолчанию и примеры других вариантов. Остальное есть в форме."
sheet_left_out: "Здесь пропущено строк: {count}. В форме есть все."
form_is_tool: "Для этого на странице есть форма, которую агенты могут вызвать как инструмент {name}."
form_data: "Все данные в формате JSON"
form_asks: "Форма запрашивает: {fields}."
