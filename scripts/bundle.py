"""Bundles the runtime with esbuild. With `--check`, only says whether the bundles are up to date.

The bundles are committed, so that installing from a git URL needs no Node.
"""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ESBUILD_VERSION = "0.28.2"
REPOSITORY = Path(__file__).parents[1]
RUNTIME = REPOSITORY / "mkdocs_webmcp/_internal/runtime"
BUNDLES = RUNTIME.with_name("bundles")
ENTRIES = (
    "core/headless.js",
    "inspector/inspector.js",
    "inspector/*.css",
    "page/form.js",
    "page/native.js",
    "page/offer.js",
    "page/backends/*.js",
    "page/picker/index.js",
    "page/picker/processor.js",
    "page/right-to-left.js",
    "page/site/calls.js",
    "page/site/tools.js",
    "page/code.css",
    "page/form.css",
    "page/highlight.css",
    "page/picker.css",
    "page/results.css",
    "page/right-to-left.css",
    "page/section.css",
    "page/table.css",
)


def esbuild() -> Path:
    folder = REPOSITORY / f".cache/esbuild-{ESBUILD_VERSION}"
    program = folder / "node_modules/.bin/esbuild"
    if not program.exists():
        quiet = ["--no-audit", "--no-fund", "--no-update-notifier", "--ignore-scripts"]
        install = ["npm", "install", "--prefix", str(folder), *quiet, f"esbuild@{ESBUILD_VERSION}"]
        subprocess.run(install, check=True)
    return program


def bundle(target: Path) -> None:
    entries = [str(file) for pattern in ENTRIES for file in sorted(RUNTIME.glob(pattern))]
    options = ["--bundle", "--minify", "--format=esm", "--charset=utf8", "--log-level=warning"]
    places = [f"--outbase={RUNTIME}", f"--outdir={target}"]
    subprocess.run([esbuild(), *entries, *options, *places], check=True)


def contents(folder: Path) -> dict[Path, bytes]:
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder): file.read_bytes() for file in files}


def main() -> None:
    with TemporaryDirectory() as folder:
        bundle(fresh := Path(folder, "bundles"))
        if contents(fresh) == contents(BUNDLES):
            return
        if "--check" in sys.argv:
            sys.exit("The bundles are out of date. Run 'make bundle', and commit the result.")
        shutil.rmtree(BUNDLES, ignore_errors=True)
        shutil.copytree(fresh, BUNDLES)


if __name__ == "__main__":
    main()
