"""The build and the page never disagree on a template's answer."""

import json
from collections import Counter
from itertools import islice, product

import pytest

from mkdocs_webmcp._internal.templates.answers.fields import Field
from tests.support.answers import answerer, runtime_outcomes, stored_forms
from tests.support.cases import ANSWER_CASES, VALUE_CASES
from tests.support.sites import build_project, form, page, write_files, write_project
from tests.support.template_forms import OPTIONS, TemplateForm


def disagreements(jobs):
    theirs = iter(runtime_outcomes(jobs))
    for stored, inputs in jobs:
        twin = answerer(stored)
        for given in inputs:
            answer, shown = next(theirs)
            ours = json.loads(json.dumps([twin.answer(given), shown and twin.shown(given)]))
            # As texts, so that the order of the keys counts too.
            if json.dumps(ours) != json.dumps([answer, shown]):
                yield {"input": given, "python": ours, "runtime": [answer, shown]}


def built_forms(folder, declarations, files):
    pages = {f"in/{each['name']}.md": page(each) for each in declarations}
    write_files(
        folder, {**files, "theme/main.html": "<head></head><body>{{ page.content }}</body>"}
    )
    config = write_project(
        folder,
        {**pages, "in/other.md": "# Top"},
        markdown_extensions=["pymdownx.highlight"],
        theme={"name": None, "custom_dir": "theme"},
    )
    return stored_forms(build_project(config, folder / "site"))


@pytest.fixture(
    scope="module",
    params=[range(28), pytest.param(range(28, 1028), marks=pytest.mark.slow)],
    ids=["sample", "sweep"],
)
def generated(request, tmp_path_factory):
    """Each generated form, with what the build has stored of it."""
    made = [TemplateForm(seed) for seed in request.param]
    files = {name: text for each in made for name, text in each.files.items()}
    forms = built_forms(tmp_path_factory.mktemp("twin"), [each.declaration for each in made], files)
    return [(each, forms[each.name]) for each in made]


def test_generated_forms_get_the_same_answers(generated):
    jobs, seen = [], Counter()
    for each, stored in generated:
        twin = answerer(stored)
        offered = list(twin.combinations())
        chosen = [twin.default_input, *each.random.sample(offered, min(len(offered), 15))]
        strays = [each.stray_input() for _ in range(10)]
        # A combination skips the checks that a plain `dict` goes through.
        inputs = [{}, *chosen, *map(dict, chosen[:3]), *strays]
        jobs.append((stored, inputs))
        seen.update(key for given in inputs for key in twin.answer(given))
    wrong = list(disagreements(jobs))
    assert not wrong, f"{len(wrong)} differ, such as:\n" + "\n".join(map(json.dumps, wrong[:5]))
    assert seen["result"] > seen["error"]
    assert all(seen[key] >= len(generated) for key in ("note", "links", "language", "fields")), seen


def test_the_combinations_are_the_states_that_calls_can_reach(generated):
    for each, stored in generated[:200]:
        twin = answerer(stored)
        listed = list(twin.combinations())
        assert len({json.dumps(given) for given in listed}) == len(listed)
        tried = {name: [None, "", *OPTIONS[name]] for name in ("os", "tool")}
        tried |= {"flag": [None, True, False], "extras": [None, [], ["b"], ["a", "c"]]}
        states = {tuple(given.held[name] for name in tried) for given in listed}
        for values in product(*tried.values()):
            given = {k: value for k, value in zip(tried, values, strict=True) if value is not None}
            held, problems = twin._check(given)
            if held and not problems.keys() & tried.keys():
                assert tuple(held[name] for name in tried) in states, (each.name, given)
        for given in listed:
            assert twin._check(dict(given)) == (given.held, given.problems), (each.name, given)


def test_both_pass_the_shared_cases(tmp_path):
    forms = built_forms(tmp_path, [form(**case["form"]) for case in ANSWER_CASES], {})
    jobs = [
        (forms[c["form"]["name"]], [call["input"] for call in c["calls"]]) for c in ANSWER_CASES
    ]
    expected = [call["answer"] for case in ANSWER_CASES for call in case["calls"]]
    assert [answerer(each).answer(given) for each, inputs in jobs for given in inputs] == expected
    assert [answer for answer, _ in runtime_outcomes(jobs)] == expected


def test_a_field_takes_the_values_that_the_runtime_and_chromium_take():
    def is_valid(declared, value):
        spec = {"label": "", "required": False, "multiple": False, **declared}
        spec |= {key: str(spec[key]) for key in ("min", "max", "step") if key in spec}
        spec["initial"] = [str(declared["default"])] if "default" in declared else []
        field = Field(spec | {"captions": spec.get("options", ())})
        argument = field.is_boolean or (value if field.is_list or len(value) != 1 else value[0])
        entry = field.read(argument) if value else ()
        return not (isinstance(entry, str) or field.problem(entry, lambda key, **_: key))

    assert [c for c in VALUE_CASES if is_valid(c["field"], c["value"]) != c["valid"]] == []


def test_a_form_may_have_more_fields_than_python_has_stack(tmp_path):
    fields = [{"name": f"f{number}", "type": "checkbox"} for number in range(1100)]
    forms = built_forms(tmp_path, [form("get_text", fields=fields, template="{f1099}")], {})
    twin = answerer(forms["get_text"])
    first_two = islice(twin.combinations(), 2)
    assert [twin.answer(given)["result"] for given in first_two] == ["false", "true"]
