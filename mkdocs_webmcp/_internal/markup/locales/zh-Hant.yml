# Model-translated. No native speaker has checked these texts.
submit: 送出
cancel: 取消
choose_option: 請選擇…
clear: 清除選擇
needs_javascript: 此表單需要 JavaScript。
not_started: 此表單未能載入。請重新載入頁面。
required: 請填寫此欄位。
choose: 請選擇一項。
choose_one: 請至少選擇一項。
tick: 請勾選此項。
min_length: 至少 {min} 個字元。
max_length: 最多 {max} 個字元。
lowest: 不小於 {min}。
highest: 不大於 {max}。
earliest: 不早於 {min}。
latest: 不晚於 {max}。
steps: 從 {start} 起，間隔為 {step}。
bad_email: 請輸入電子郵件地址，例如 name@example.org。
bad_url: 請輸入完整的網址，例如 https://example.org。
bad_format: 格式不符合要求。
stray_space: 請刪除開頭或結尾的空格。
unsafe_character: "不能包含以下字元：{characters}"
plain_value: "只能使用文字、數字和 . _ - / : @ +。須以文字、數字、. 或 / 開頭，且不能以冒號結尾。"
incomplete: 請補齊或更正此值。
several_addresses: 多個地址請以逗號分隔。
every_tab: "省略則傳回所有分頁。"
default: 預設值：{value}。
only_if: 僅當{condition}時可用。
required_if: 當{condition}時必填。
required_then: 此時為必填項。
option_if: 僅當{condition}時才能選擇 {option}。
is: '{field} 為 {value}'
is_not: '{field} 不為 {value}'
includes: '{field} 包含 {value}'
includes_not: '{field} 不包含 {value}'
is_filled: '{field} 已填寫'
is_empty: '{field} 為空'
is_ticked: '{field} 已勾選'
is_unticked: '{field} 未勾選'
both: '{first} 且 {second}'
either: '{first} 或 {second}'
unavailable: "{option} 無法與其他選擇一起使用。"
available: "可用：{options}。"
depends_on: "可用的選項取決於 {fields}。"
way_out: "切換為 {changes}"
moved: '{field} 已改為 {value}。'
missing: 請填寫以下內容以查看結果：{fields}
my_result: 返回我的選擇
copy_link: 複製連結
link_ignored: 以下欄位未採用連結中的值：{fields}
link_lacks: "連結中不包含：{fields}"
confirm: AI 代理已填寫此表單。請檢查後按「{button}」確認，或取消。
offered: AI 代理已為此表單準備了內容。您可以繼續填寫，或檢視 AI 代理的內容。
review: 檢視
typed_on: 您當時仍在輸入。{unsent}請檢查 AI 代理填寫的值，然後再次確認。
working: 處理中…
success: 已完成。
answer_lacks: 已收到回覆，但缺少預期的資訊。請先確認結果再重試。
ready: 結果顯示在表單下方。
earlier: 上次送出：{message}
values: 已送出的值
agent_used: AI 代理使用了此表單。
agents_values: AI 代理使用的值
agent_failed: AI 代理的請求未成功。
cancelled: AI 代理已撤回請求。
declined: 使用者已取消此請求。{unsent}
you_cancelled: 已取消。{unsent}
unsent: 未送出任何內容。
invalid: '{unsent}請修正這些欄位後再試一次。'
failed: 請求失敗：{reason}
not_done: 操作未成功。
not_loaded: 無法載入 {url}。{unsent}請檢查網路連線後再試一次。如果網站已更新，請重新載入頁面。
timeout: '{seconds} 秒內未收到回應。'
offline: 沒有網路連線。{unsent}請在恢復連線後重試。
unreachable: 無法連上伺服器，或伺服器不接受來自本站的請求。
http_error: 伺服器回傳了 HTTP {status}。
redirected: 請求被重新導向至 {url}。
unconfirmed: 該回覆不是確認訊息。
reply_broke_off: 回覆中斷了。
reply_too_large: 回覆超過 {max} MB，這裡只是開頭部分。
one_file: 只能附加一個檔案。
files_too_large: 附件總共不能超過 {max} MB。
try_again: 請稍後再試。
delivery_unknown: 無法確定請求是否已送達。再次送出前請先確認。
copy: 複製
copied: 已複製
no_case: 沒有對應這些選項的文字。可選：{cases}
no_text: 沒有對應這些選項的文字。請變更其中一項。
text_if: '有文字的條件：{condition}。'
rows: 共 {total} 筆，顯示 {shown} 筆。
rows_left: "共 {total} 列，顯示 {shown} 列。"
search_rows: 表格搜尋
any_option: 不限
show_more: 顯示更多
offset: 要略過的筆數。若要取得更多列，請傳入上一次回答中的 next_{name}。
no_results: 沒有符合的結果。
no_match: "沒有與 {field}：{value} 相符的結果。"
near_values: "相近的值：{values}。"
untick: "沒有符合的項目。請取消勾選「{field}」。"
link_open: 前往 {host} 繼續
link_note: 尚未送出任何內容。請開啟連結檢查並完成。
link_too_long: 連結將長達 {length} 個字元，上限為 {max} 個。請縮短文字。
link_cut: 請刪去 {count} 個字元。
link_dots: 連結的組成部分不能是「.」或「..」。請修改該值。
link_left: 還需在該處填寫：{labels}
issue_title: 標題
nothing_chosen: "無"
ticked: "是"
unticked: "否"
sheet_partial: "此清單並不完整，只包含預設選擇以及其他選項的範例。其餘內容請使用表單查看。"
sheet_left_out: "此處省略了 {count} 列。全部內容請使用表單查看。"
form_is_tool: "此頁面為此提供了表單，代理程式可以透過工具 {name} 呼叫它。"
form_data: "全部資料（JSON）"
form_asks: "表單需要填寫：{fields}。"
