# Model-translated. No native speaker has checked these texts.
submit: إرسال
cancel: إلغاء
choose_option: اختر…
clear: مسح الاختيار
needs_javascript: يحتاج هذا النموذج إلى JavaScript.
not_started: لم يُحمَّل هذا النموذج. أعد تحميل الصفحة.
required: املأ هذا الحقل.
choose: اختر واحدًا.
choose_one: اختر واحدًا على الأقل.
tick: حدِّد هذا المربع.
min_length: الحد الأدنى لعدد الأحرف {min}.
max_length: الحد الأقصى لعدد الأحرف {max}.
lowest: لا يقل عن {min}.
highest: لا يزيد على {max}.
earliest: ليس قبل {min}.
latest: ليس بعد {max}.
steps: بخطوات مقدارها {step} بدءًا من {start}.
bad_email: أدخل عنوان بريد إلكتروني، مثل name@example.org.
bad_url: أدخل رابطًا كاملًا، مثل https://example.org.
bad_format: هذه القيمة ليست بالصيغة المطلوبة.
stray_space: احذف المسافة من البداية أو النهاية.
unsafe_character: 'لا يمكن أن يحتوي هذا الحقل على: {characters}'
plain_value: "استخدم الحروف والأرقام و . _ - / : @ + فقط. ابدأ بحرف أو رقم أو . أو / ولا تختم بنقطتين."
incomplete: أكمل هذه القيمة أو صحِّحها.
several_addresses: افصل بين العناوين بفواصل لاتينية.
every_tab: "اتركه فارغًا للحصول على كل علامات التبويب."
default: 'القيمة الافتراضية: {value}.'
only_if: 'فقط بشرط: {condition}.'
required_if: 'مطلوب بشرط: {condition}.'
required_then: ويكون عندئذٍ مطلوبًا.
option_if: 'الخيار {option} متاح فقط بشرط: {condition}.'
is: قيمة {field} هي {value}
is_not: قيمة {field} ليست {value}
includes: الحقل {field} يتضمن {value}
includes_not: الحقل {field} لا يتضمن {value}
is_filled: الحقل {field} له قيمة
is_empty: الحقل {field} فارغ
is_ticked: المربع {field} محدَّد
is_unticked: المربع {field} غير محدَّد
both: '{first} و{second}'
either: '{first} أو {second}'
unavailable: "الخيار {option} غير متاح مع الاختيارات الأخرى."
available: "المتاح: {options}."
depends_on: "تعتمد الخيارات المتاحة على {fields}."
way_out: "التبديل إلى {changes}"
moved: أصبحت قيمة {field} الآن {value}.
missing: 'لرؤية النتيجة، املأ: {fields}'
my_result: العودة إلى اختياراتي
copy_link: نسخ الرابط
link_ignored: 'لم تُستخدم قيمة الرابط في: {fields}'
link_lacks: "لا يتضمن الرابط: {fields}"
confirm: ملأ وكيل هذا النموذج. راجعه، ثم أكِّد بزر «{button}» أو ألغِ.
offered: أعدَّ وكيل هذا النموذج. يمكنك متابعة ما تُدخله، أو مراجعة ما أدخله الوكيل.
review: مراجعة
typed_on: كنت لا تزال تكتب. {unsent} راجع قيم الوكيل، ثم أكِّد مرة أخرى.
working: جارٍ التنفيذ…
success: تم.
answer_lacks: وصل رد، لكن دون التفاصيل المتوقعة. تحقق من النتيجة قبل إعادة المحاولة.
ready: النتيجة أسفل النموذج.
earlier: 'أُرسل سابقًا: {message}'
values: القيم المُرسلة
agent_used: استخدم وكيل هذا النموذج.
agents_values: قيم الوكيل
agent_failed: لم ينجح طلب الوكيل.
cancelled: سحب الوكيل طلبه.
declined: ألغى المستخدم هذا الطلب. {unsent}
you_cancelled: تم الإلغاء. {unsent}
unsent: لم يُرسَل شيء.
invalid: '{unsent} صحِّح هذه الحقول وأعد المحاولة.'
failed: 'فشل الطلب: {reason}'
not_done: لم تنجح العملية.
not_loaded: تعذَّر تحميل {url}. {unsent} تحقق من الاتصال وأعد المحاولة. إذا كان الموقع قد حُدِّث، فأعد تحميل الصفحة.
timeout: لم يصل رد خلال {seconds} ثانية.
offline: لا يوجد اتصال. {unsent} أعد المحاولة عند عودة الاتصال.
unreachable: تعذَّر الوصول إلى الخادم، أو أنه لا يقبل الطلبات من هذا الموقع.
http_error: ردَّ الخادم بالرمز HTTP {status}.
redirected: أُعيد توجيه الطلب، وانتهى عند {url}.
unconfirmed: الرد ليس تأكيدًا.
reply_broke_off: انقطع الرد.
reply_too_large: حجم الرد أكبر من {max} ميغابايت. هذه بدايته فقط.
one_file: أرفق ملفًا واحدًا فقط.
files_too_large: أرفق ما لا يزيد مجموعه على {max} ميغابايت.
try_again: أعد المحاولة لاحقًا.
delivery_unknown: لا يُعرف هل وصل الطلب. تحقق قبل إرساله مرة أخرى.
copy: نسخ
copied: تم النسخ
no_case: 'لا يوجد نص لهذه الاختيارات. اختر واحدًا من: {cases}'
no_text: لا يوجد نص لهذه الاختيارات. غيِّر أحدها.
text_if: 'يوجد نص بشرط: {condition}.'
rows: 'النتائج: {total}. المعروض: {shown}.'
rows_left: "الصفوف: {shown} من {total}."
search_rows: البحث في الجدول
any_option: الكل
show_more: عرض المزيد
offset: عدد النتائج المراد تخطيها. للحصول على مزيد من الصفوف، مرِّر قيمة next_{name} من الرد الأخير.
no_results: لا توجد نتائج مطابقة.
no_match: 'لا توجد نتائج تطابق {field}: {value}.'
near_values: 'قيم قريبة: {values}.'
untick: "لا توجد نتائج مطابقة. ألغِ تحديد «{field}»."
link_open: المتابعة في {host}
link_note: لم يُرسَل شيء بعد. افتح الرابط للمراجعة والإكمال.
link_too_long: سيبلغ عدد أحرف الرابط {length}، والحد الأقصى {max}. اختصر النص.
link_cut: عدد الأحرف المطلوب حذفها {count}.
link_dots: لا يمكن أن يكون جزء من الرابط «.» أو «..». غيِّر القيمة.
link_left: 'ما بقي لملئه هناك: {labels}'
issue_title: العنوان
nothing_chosen: "لا شيء"
ticked: "نعم"
unticked: "لا"
sheet_partial: "هذه القائمة غير كاملة. فيها الاختيارات الافتراضية وأمثلة على خيارات أخرى. والباقي في النموذج."
sheet_left_out: "صفوف غير مدرجة هنا: {count}. وكلها في النموذج."
form_is_tool: "في الصفحة نموذج لذلك، ويمكن للوكلاء استدعاؤه بوصفه الأداة {name}."
form_data: "كل البيانات بصيغة JSON"
form_asks: "يطلب النموذج: {fields}."
