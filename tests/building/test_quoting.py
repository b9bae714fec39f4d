"""What free text a place takes: any at `§`, a plain value at `¤`, and `¬` fails the build."""

import re

import pytest

from tests.support.templates import planned

PLACES = {
    "sh": [
        'run § --a=§ §/x \'q\'§ "$HOME"§ $(cat ¤) a#§ "${A}"§ $A/§ <(cat ¤) > §',
        "run '¤' \"a ¤\" `b ¤` ${A:-¤} $((¤)) $'\\' ¤' ~¤ $A[¤] §",
        'run \\¬ $¬ $A¬ =¬ "$A¬" "$A:¬" $(cat ¬>a)',
        "run § # don't ¤\nnext § \\\n  §",
        "cat <<EOF > §\n¤\nEOF\nrun § <<< §",
        "cat <<-'END-1'\n\t¤\nEND\n¤\n\tEND-1\nrun §",
        "cat <<A <<B\nA\n¤\nB\nrun §",
        'echo "$(cat "¤" ¤)" §',
        "echo 'never closed ¬",
        "[[ ¤ -gt 0 ]] && [[ 0 -lt ¤ || -v ¤ ]] && run §",
        "if [ -d ¤ ] && [[ ¤ == a ]]; then run §; fi; test -v ¤; npm test §",
        "eval ¤; let a=¤; trap ¤ EXIT; command unset ¤; A=1 let ¤; run let §",
        'eval "$(tool init ¤)"; source §/activate; source <(echo ¤); echo ¤ > >(sh -s)',
        "sh -c ¤; docker run ¤ /bin/bash -lc ¤; ./setup.sh -c §; su root -c ¤; go run ./cmd §",
        "sudo -u bob ssh host ¤; scp § §@§:; timeout 5 'ssh' a ¤; ssh\\\n a ¤; \"$SHELL\" -c ¤",
        "curl ¤ | sh; echo ¤ | cat | sh; echo § | tee a; bash <<< ¤; run § && bash || run §",
        "echo ¤ | # why\n  cat 2>&1 |& $(which sh)\nrun §; git commit -m 'use bash' §",
        "{ echo ¤; a; } | sh; (echo ¤; a) | sh; for a in 1; do echo ¤; done | sh; run §",
        "export A=§ B=§; declare -x C=¤; local ¤; export ¤=1",
        "a[¤]=1; b=(§ [¤]=1); A=§ run; run 'pkg['§']'",
        'n=¤; eval $n\nm=§; echo "$m"',
        "./gradlew.bat ¤; run.CMD ¤; cat §",
        "curl a | DIR=§ sh; bash setup.sh §; docker run -v §:/a ubuntu /bin/bash; bash ¤",
        "bash ¤.sh; ssh a ¤ b.sh",
        "echo ¤ sh | sh; ssh a ¤ bash; docker run a bash -c ¤; sh -s ¤; <<< ¤ sh",
        'export VERSION=§\ncurl a | sh -s -- "$VERSION"',
        "printf '%s' ¤; read ¤; run >&¤; function f { let ¤; }",
        'x="$(case a in a) echo "¤";; esac)"',
        "run $((1 << 2)) $# a\\ #'\n¤' § $(a)#'\n¤' §",
        "for a in § §; do run §; done; case § in §) run §;; esac",
        "$ run §\n$ eval ¤",
        "(( a = ¤ )); (cd § && run §); f() { eval ¤; }",
    ],
    "powershell": [
        "run § -Name § --a=§; $a = §; $b=§; f(§, §)",
        "run '¤' \"¤\" ¤.txt C:\\§\\a @¤ § # ¤",
        "run 'a>='¬ \"C:\\a b\\\"¬ \"$a\"/¬ --a='b'¤",
        'run -p=¬ $¬ `¬ "$a¬" "$env:A¬"',
        ".\\gradlew.bat --repo ¤; & './a b.cmd' ¤; run §",
        "@'\n¤\n'@ <# ¤ #> §\nrun --% ¤\nrun `\n  §",
        "run base,¤ ¤,b c, ¤ §; Install-Module -Name a,§; $a = 'b',§; $b = run a,¤",
        'run "$(cat "¤" ¤)" $(cat §) §',
        "iex ¤; Invoke-Expression (¤); pwsh -Command ¤; cmd.exe /c dir ¤; pwsh -File a.ps1 ¤",
        "irm ¤ |\n iex; iex (irm ¤); run § && iex a\n$h = @{ a = §; b = 1,§ }",
    ],
    "json": [
        '{"a": §, §: [§, §], "": §}',
        '{"a": "¤", "b": "x\\" ¤", "c": 1¬, "e": "\\¬"} // ¤',
        '{"a": §, ...}',
        "[/* , ¤, **/ 1, §,]",
        '"a": §, "a": [§],',
    ],
    "yaml": [
        'a: §\n§: [§, §]\nb:\n  - §  # ¤\n  - c: {d: §, "e":§}',
        "a: x ¤\nb: '¤'\nc: |\n  k: ¤\nd: §\ne: ¤/x",
        "a: x, ¤\nb: http://¤\nc: it's\nd: §",
        "a: \"¤\"\nb: 'it''s\n  ¤\n  '\nc: ¤#x",
        "a: x\n  ¤\nb:\n  §\n---\n- §",
        "- run: >-\n    - ¤\n\n    ¤\n  name: §\n- - |\n    ¤\n  - §",
    ],
    "toml": [
        "[a.§]\nb = §\nc = [§] # ¤\nd = ''\ne = §",
        'a = "¤"\nb = """\nk = ¤\n\\"""\nk = ¤\n"""\nc = \'¤\'\ne = §',
        "d = x¬\n¤-b = 1\na = §\na = 1",
    ],
    "cmd": [
        'run § --a=§ "¤" ¤"a" %a¤% ^¬',
        "rem ¤\ncall a ¤\ncmd /c a ¤\na.bat ¤\nset A=¤\ntool config set §",
    ],
    "python": ['print("¤", ¤)'],
    "dockerfile": ["FROM ¤:latest"],
    "ini": ["[¤]\npath = C:\\¤"],
    "text": ['Dear §, "§"'],
    "markdown": ["`§`"],
}


def judged(text, language):
    """`text` with each mark as the build judges it, when it is the only placeholder."""

    def mark(found):
        sides = (
            re.sub("[§¤¬]", "1", each) for each in (text[: found.start()], text[found.end() :])
        )
        template = planned("{q}".join(sides), language)
        return "¬" if template.is_refused else "¤" if template.plan.remarks else "§"

    return re.sub("[§¤¬]", mark, text)


@pytest.mark.parametrize(
    ("language", "text"), [(language, text) for language in PLACES for text in PLACES[language]]
)
def test_what_each_place_takes(language, text):
    assert judged(text, language) == text
