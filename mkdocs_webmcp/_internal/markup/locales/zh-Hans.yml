# Model-translated. No native speaker has checked these texts.
submit: 提交
cancel: 取消
choose_option: 请选择…
clear: 清除选择
needs_javascript: 此表单需要 JavaScript。
not_started: 此表单未能加载。请重新加载页面。
required: 请填写此字段。
choose: 请选择一项。
choose_one: 请至少选择一项。
tick: 请勾选此项。
min_length: 至少 {min} 个字符。
max_length: 最多 {max} 个字符。
lowest: 不小于 {min}。
highest: 不大于 {max}。
earliest: 不早于 {min}。
latest: 不晚于 {max}。
steps: 从 {start} 起，步长为 {step}。
bad_email: 请输入电子邮件地址，例如 name@example.org。
bad_url: 请输入完整的网址，例如 https://example.org。
bad_format: 格式不符合要求。
stray_space: 请删除开头或结尾的空格。
unsafe_character: "不能包含以下字符：{characters}"
plain_value: "只能使用文字、数字和 . _ - / : @ +。须以文字、数字、. 或 / 开头，且不能以冒号结尾。"
incomplete: 请补全或更正此值。
several_addresses: 多个地址请用逗号分隔。
every_tab: "省略则返回所有标签页。"
default: 默认值：{value}。
only_if: 仅当{condition}时可用。
required_if: 当{condition}时必填。
required_then: 此时为必填项。
option_if: 仅当{condition}时才能选择 {option}。
is: '{field} 为 {value}'
is_not: '{field} 不为 {value}'
includes: '{field} 包含 {value}'
includes_not: '{field} 不包含 {value}'
is_filled: '{field} 已填写'
is_empty: '{field} 为空'
is_ticked: '{field} 已勾选'
is_unticked: '{field} 未勾选'
both: '{first} 且 {second}'
either: '{first} 或 {second}'
unavailable: "{option} 不能与其他选择一起使用。"
available: "可用：{options}。"
depends_on: "可用的选项取决于 {fields}。"
way_out: "切换到 {changes}"
moved: '{field} 已改为 {value}。'
missing: 请填写以下内容以查看结果：{fields}
my_result: 返回我的选择
copy_link: 复制链接
link_ignored: 以下字段未采用链接中的值：{fields}
link_lacks: "链接中不包含：{fields}"
confirm: 智能体已填写此表单。请检查后点击“{button}”确认，或取消。
offered: 智能体已为此表单准备了内容。您可以继续填写，或查看智能体的内容。
review: 查看
typed_on: 您当时仍在输入。{unsent}请检查智能体填写的值，然后再次确认。
working: 处理中…
success: 已完成。
answer_lacks: 已收到回复，但缺少预期的信息。请先确认结果再重试。
ready: 结果显示在表单下方。
earlier: 上次发送：{message}
values: 已提交的值
agent_used: 智能体使用了此表单。
agents_values: 智能体使用的值
agent_failed: 智能体的请求未成功。
cancelled: 智能体已撤回请求。
declined: 用户已取消此请求。{unsent}
you_cancelled: 已取消。{unsent}
unsent: 未发送任何内容。
invalid: '{unsent}请更正这些字段后重试。'
failed: 请求失败：{reason}
not_done: 操作未成功。
not_loaded: 无法加载 {url}。{unsent}请检查网络连接后重试。如果网站已更新，请重新加载页面。
timeout: '{seconds} 秒内未收到响应。'
offline: 没有网络连接。{unsent}请在恢复连接后重试。
unreachable: 无法连接服务器，或服务器不接受来自本站的请求。
http_error: 服务器返回了 HTTP {status}。
redirected: 请求被重定向到了 {url}。
unconfirmed: 该回复不是确认信息。
reply_broke_off: 回复中断了。
reply_too_large: 回复超过 {max} MB，这里只是开头部分。
one_file: 只能附加一个文件。
files_too_large: 附件总共不能超过 {max} MB。
try_again: 请稍后重试。
delivery_unknown: 无法确定请求是否已送达。再次发送前请先确认。
copy: 复制
copied: 已复制
no_case: 没有与这些选项对应的文本。可选：{cases}
no_text: 没有与这些选项对应的文本。请更改其中一项。
text_if: '有文本的条件：{condition}。'
rows: 共 {total} 条，显示 {shown} 条。
rows_left: "共 {total} 行，显示 {shown} 行。"
search_rows: 表格搜索
any_option: 不限
show_more: 显示更多
offset: 要跳过的条数。要获取更多行，请传入上一次回答中的 next_{name}。
no_results: 没有匹配的结果。
no_match: "没有与 {field}：{value} 匹配的结果。"
near_values: "相近的值：{values}。"
untick: "没有匹配项。请取消勾选“{field}”。"
link_open: 前往 {host} 继续
link_note: 尚未发送任何内容。请打开链接检查并完成。
link_too_long: 链接将长达 {length} 个字符，上限为 {max} 个。请缩短文本。
link_cut: 请删去 {count} 个字符。
link_dots: 链接的组成部分不能是“.”或“..”。请修改该值。
link_left: 还需在那里填写：{labels}
issue_title: 标题
nothing_chosen: "无"
ticked: "是"
unticked: "否"
sheet_partial: "此列表并不完整，只包含默认选择以及其他选项的示例。其余内容请使用表单查看。"
sheet_left_out: "此处省略了 {count} 行。全部内容请使用表单查看。"
form_is_tool: "此页面为此提供了表单，智能体可以通过工具 {name} 调用它。"
form_data: "全部数据（JSON）"
form_asks: "表单需要填写：{fields}。"
