# Model-translated. No native speaker has checked these texts.
submit: 제출
cancel: 취소
choose_option: 선택…
clear: 선택 해제
needs_javascript: 이 양식에는 JavaScript가 필요합니다.
not_started: 양식을 불러오지 못했습니다. 페이지를 새로 고치세요.
required: 이 항목을 입력하세요.
choose: 하나를 선택하세요.
choose_one: 하나 이상 선택하세요.
tick: 이 확인란을 선택하세요.
min_length: '{min}자 이상이어야 합니다.'
max_length: '{max}자 이하여야 합니다.'
lowest: '{min} 이상이어야 합니다.'
highest: '{max} 이하여야 합니다.'
earliest: '{min}보다 이를 수 없습니다.'
latest: '{max}보다 늦을 수 없습니다.'
steps: '{start}부터 {step} 단위여야 합니다.'
bad_email: name@example.org 형식의 이메일 주소를 입력하세요.
bad_url: https://example.org 형식의 전체 URL을 입력하세요.
bad_format: 형식이 올바르지 않습니다.
stray_space: 앞이나 뒤의 공백을 지우세요.
unsafe_character: '다음 문자는 사용할 수 없습니다: {characters}'
plain_value: "문자, 숫자, . _ - / : @ + 만 사용하세요. 문자, 숫자, . 또는 / 로 시작하고 콜론으로 끝내지 마세요."
incomplete: 값을 끝까지 입력하거나 수정하세요.
several_addresses: 여러 주소는 쉼표로 구분하세요.
every_tab: "생략하면 모든 탭을 반환합니다."
default: '기본값: {value}.'
only_if: '적용 조건: {condition}.'
required_if: '필수 입력 조건: {condition}.'
required_then: 이 경우 필수입니다.
option_if: '{option} 선택 조건: {condition}.'
is: '{field} 값이 {value}'
is_not: '{field} 값이 {value} 아님'
includes: '{field}에 {value} 포함'
includes_not: '{field}에 {value} 미포함'
is_filled: '{field} 값이 있음'
is_empty: '{field} 값이 없음'
is_ticked: '{field} 선택됨'
is_unticked: '{field} 선택 안 됨'
both: '{first} 및 {second}'
either: '{first} 또는 {second}'
unavailable: "다른 선택 항목과 함께 {option}을(를) 사용할 수 없습니다."
available: "사용 가능: {options}."
depends_on: "사용 가능한 옵션은 {fields}에 따라 달라집니다."
way_out: "{changes}(으)로 전환"
moved: '{field} 값이 {value}(으)로 바뀌었습니다.'
missing: '결과를 보려면 다음을 입력하세요: {fields}'
my_result: 내 선택으로 돌아가기
copy_link: 링크 복사
link_ignored: '링크의 값을 사용하지 않은 항목: {fields}'
link_lacks: "링크에 포함되지 않은 항목: {fields}"
confirm: 에이전트가 이 양식을 작성했습니다. 내용을 확인한 뒤 “{button}” 버튼으로 확정하거나 취소하세요.
offered: 에이전트가 이 양식을 준비했습니다. 직접 입력을 계속하거나 에이전트의 입력을 검토할 수 있습니다.
review: 검토
typed_on: 아직 입력 중이었습니다. {unsent} 에이전트의 값을 확인한 뒤 다시 확정하세요.
working: 처리 중…
success: 완료되었습니다.
answer_lacks: 응답을 받았지만 필요한 정보가 없습니다. 다시 시도하기 전에 결과를 확인하세요.
ready: 결과는 양식 아래에 있습니다.
earlier: '이전 전송: {message}'
values: 제출한 값
agent_used: 에이전트가 이 양식을 사용했습니다.
agents_values: 에이전트의 값
agent_failed: 에이전트의 요청이 실패했습니다.
cancelled: 에이전트가 요청을 철회했습니다.
declined: 사용자가 이 요청을 취소했습니다. {unsent}
you_cancelled: 취소했습니다. {unsent}
unsent: 아무것도 전송되지 않았습니다.
invalid: '{unsent} 다음 항목을 수정한 뒤 다시 시도하세요.'
failed: '요청이 실패했습니다: {reason}'
not_done: 처리하지 못했습니다.
not_loaded: '{url}을(를) 불러오지 못했습니다. {unsent} 연결을 확인하고 다시 시도하세요. 사이트가 업데이트되었다면 페이지를 새로 고치세요.'
timeout: '{seconds}초 안에 응답이 없었습니다.'
offline: 연결되어 있지 않습니다. {unsent} 연결된 뒤 다시 시도하세요.
unreachable: 서버에 연결할 수 없거나 서버가 이 사이트의 요청을 받지 않습니다.
http_error: 서버가 HTTP {status} 코드로 응답했습니다.
redirected: 요청이 리디렉션되어 {url}에서 끝났습니다.
unconfirmed: 이 응답은 접수 확인이 아닙니다.
reply_broke_off: 응답이 도중에 끊겼습니다.
reply_too_large: 응답이 {max}MB보다 큽니다. 앞부분만 표시합니다.
one_file: 파일을 하나만 첨부하세요.
files_too_large: 모두 합쳐 {max}MB까지 첨부하세요.
try_again: 나중에 다시 시도하세요.
delivery_unknown: 요청이 도착했는지 알 수 없습니다. 다시 보내기 전에 확인하세요.
copy: 복사
copied: 복사됨
no_case: '이 선택에 해당하는 텍스트가 없습니다. 다음 중 하나를 선택하세요: {cases}'
no_text: 이 선택에 해당하는 텍스트가 없습니다. 선택을 하나 바꾸세요.
text_if: '텍스트가 있는 조건: {condition}.'
rows: '일치: {total}건. 표시: {shown}건.'
rows_left: "전체 {total}행 중 {shown}행."
search_rows: 표 검색
any_option: 전체
show_more: 더 보기
offset: 건너뛸 결과 수입니다. 행을 더 받으려면 마지막 응답의 next_{name} 값을 전달하세요.
no_results: 일치하는 항목이 없습니다.
no_match: '일치하는 항목이 없습니다({field}: {value}).'
near_values: '비슷한 값: {values}.'
untick: "일치하는 항목이 없습니다. ‘{field}’ 선택을 해제하세요."
link_open: '{host}에서 계속하기'
link_note: 아직 아무것도 전송되지 않았습니다. 링크를 열어 확인하고 마무리하세요.
link_too_long: 링크 길이가 {length}자가 되지만 최대 {max}자까지 가능합니다. 텍스트를 줄이세요.
link_cut: '{count}자를 줄이세요.'
link_dots: 링크의 일부로 “.” 또는 “..”을 쓸 수 없습니다. 값을 바꾸세요.
link_left: '그곳에서 입력할 항목: {labels}'
issue_title: 제목
nothing_chosen: "없음"
ticked: "예"
unticked: "아니요"
sheet_partial: "이 목록은 완전하지 않습니다. 기본 선택과 다른 옵션의 예만 있습니다. 나머지는 양식에서 확인하세요."
sheet_left_out: "여기서는 {count}행을 생략했습니다. 모든 행은 양식에서 확인하세요."
form_is_tool: "이 페이지에는 이를 위한 양식이 있으며, 에이전트는 {name} 도구로 호출할 수 있습니다."
form_data: "모든 데이터(JSON)"
form_asks: "양식의 입력 항목: {fields}."
