# Model-translated. No native speaker has checked these texts.
submit: 送信
cancel: キャンセル
choose_option: 選択してください
clear: 選択を解除
needs_javascript: このフォームには JavaScript が必要です。
not_started: このフォームを読み込めませんでした。ページを再読み込みしてください。
required: この項目を入力してください。
choose: 1 つ選択してください。
choose_one: 1 つ以上選択してください。
tick: このボックスにチェックを入れてください。
min_length: '{min} 文字以上。'
max_length: '{max} 文字以内。'
lowest: '{min} 以上。'
highest: '{max} 以下。'
earliest: '{min} 以降。'
latest: '{max} 以前。'
steps: '{start} から {step} 刻み。'
bad_email: name@example.org のようなメールアドレスを入力してください。
bad_url: https://example.org のような完全な URL を入力してください。
bad_format: 形式が正しくありません。
stray_space: 先頭または末尾の空白を削除してください。
unsafe_character: "次の文字は使用できません: {characters}"
plain_value: "使用できるのは文字、数字、. _ - / : @ + のみです。先頭は文字、数字、. または / にし、末尾にコロンは使えません。"
incomplete: この値を最後まで入力するか、修正してください。
several_addresses: 複数のアドレスはカンマで区切ってください。
every_tab: "省略するとすべてのタブを返します。"
default: 既定値：{value}。
only_if: 条件：{condition}。
required_if: 次の場合は必須：{condition}。
required_then: その場合は必須です。
option_if: '{option} を選べる条件：{condition}。'
is: '{field} が {value}'
is_not: '{field} が {value} 以外'
includes: '{field} が {value} を含む'
includes_not: '{field} が {value} を含まない'
is_filled: '{field} に値がある'
is_empty: '{field} が空'
is_ticked: '{field} がオン'
is_unticked: '{field} がオフ'
both: '{first} かつ {second}'
either: '{first} または {second}'
unavailable: "{option} は他の選択と組み合わせられません。"
available: "利用可能: {options}。"
depends_on: "利用できる選択肢は {fields} によって変わります。"
way_out: "{changes} に切り替える"
moved: '{field} を {value} に変更しました。'
missing: 結果を表示するには、次を入力してください：{fields}
my_result: 自分の選択に戻る
copy_link: リンクをコピー
link_ignored: リンクの値を使用しなかった項目：{fields}
link_lacks: "リンクに含まれない項目：{fields}"
confirm: エージェントがこのフォームに入力しました。内容を確認して「{button}」で確定するか、キャンセルしてください。
offered: エージェントがこのフォームの入力内容を用意しました。ご自身の入力を続けるか、エージェントの内容を確認できます。
review: 確認
typed_on: まだ入力中でした。{unsent}エージェントの値を確認してから、もう一度確定してください。
working: 処理中…
success: 完了しました。
answer_lacks: 応答はありましたが、必要な情報が含まれていません。やり直す前に結果を確認してください。
ready: 結果はフォームの下に表示されています。
earlier: 前回の送信：{message}
values: 送信した値
agent_used: エージェントがこのフォームを使用しました。
agents_values: エージェントの値
agent_failed: エージェントのリクエストは成功しませんでした。
cancelled: エージェントがリクエストを取り下げました。
declined: ユーザーがこのリクエストをキャンセルしました。{unsent}
you_cancelled: キャンセルしました。{unsent}
unsent: 何も送信されていません。
invalid: '{unsent}該当する項目を修正して、もう一度お試しください。'
failed: リクエストに失敗しました：{reason}
not_done: うまくいきませんでした。
not_loaded: '{url} を読み込めませんでした。{unsent}接続を確認して、もう一度お試しください。サイトが更新された場合は、ページを再読み込みしてください。'
timeout: '{seconds} 秒以内に応答がありませんでした。'
offline: 接続がありません。{unsent}オンラインに戻ってからもう一度お試しください。
unreachable: サーバーに接続できないか、このサイトからのリクエストが許可されていません。
http_error: サーバーが HTTP {status} を返しました。
redirected: リクエストは {url} に転送されました。
unconfirmed: 応答は受付の確認ではありません。
reply_broke_off: 応答が途中で切れました。
reply_too_large: 応答が {max} MB を超えています。これは冒頭部分のみです。
one_file: 添付できるファイルは 1 つだけです。
files_too_large: 添付は合計 {max} MB までです。
try_again: しばらくしてから、もう一度お試しください。
delivery_unknown: リクエストが届いたかどうかは不明です。再送信する前に確認してください。
copy: コピー
copied: コピーしました
no_case: この選択に対応するテキストはありません。次から選んでください：{cases}
no_text: この選択に対応するテキストはありません。選択を変更してください。
text_if: 'テキストがある条件：{condition}。'
rows: '{total} 件中 {shown} 件を表示。'
rows_left: "{total} 行中 {shown} 行。"
search_rows: 表内検索
any_option: すべて
show_more: さらに表示
offset: 読み飛ばす件数。続きを取得するには、直前の応答の next_{name} を渡します。
no_results: 一致するものはありません。
no_match: "{field}: {value} に一致するものはありません。"
near_values: "近い値: {values}。"
untick: "一致するものがありません。「{field}」のチェックを外してください。"
link_open: '{host} で続ける'
link_note: まだ何も送信されていません。リンクを開いて内容を確認し、完了してください。
link_too_long: リンクが {length} 文字になります。上限は {max} 文字です。テキストを短くしてください。
link_cut: '{count} 文字減らしてください。'
link_dots: リンクの一部を「.」や「..」にすることはできません。値を変更してください。
link_left: 'リンク先で入力する項目: {labels}'
issue_title: タイトル
nothing_chosen: "なし"
ticked: "はい"
unticked: "いいえ"
sheet_partial: "この一覧は完全ではありません。既定の選択と、ほかの選択肢の例を載せています。残りはフォームで確認できます。"
sheet_left_out: "ここでは {count} 行を省略しています。すべての行はフォームで確認できます。"
form_is_tool: "このページにはそのためのフォームがあり、エージェントはツール {name} として呼び出せます。"
form_data: "すべてのデータ (JSON)"
form_asks: "フォームの入力項目: {fields}。"
