"""The commands, their flags and their output."""

import gc
import json
import re
import sys
from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path
from textwrap import indent

import click

from mkdocs_webmcp._internal.chromium import BROWSER_VARIABLE
from mkdocs_webmcp._internal.cli import CannotRunError


@click.group()
@click.version_option(package_name="mkdocs-webmcp")
def main() -> None:
    """Check and serve the WebMCP tools of a documentation site."""


@main.command()
def schema() -> None:
    """Print the JSON Schema of the front matter and the shared forms file."""
    from mkdocs_webmcp._internal.cli.editor_schema import editor_schema

    click.echo(json.dumps(editor_schema(), indent=2))


@main.command()
@click.argument("site", metavar="URL|DIR")
@click.option(
    "--http",
    metavar="[HOST:]PORT",
    help="Serve at /mcp over HTTP, in place of stdio. Default HOST: 127.0.0.1.",
)
@click.option(
    "--public-name",
    metavar="NAME",
    multiple=True,
    help="With --http, also answer under this host name, as behind a proxy. May be repeated.",
)
def mcp(site: str, http: str | None, public_name: list[str]) -> None:
    """Offer a site's tools to MCP clients.

    Give the URL of any of its pages, or its built folder. Exits with 2 if it cannot be read.
    """
    if not all(map(find_spec, ("mcp", "deno", "httpx2", "psutil"))):
        raise CannotRunError("This needs the extra 'mcp'. Install mkdocs-webmcp[mcp].")
    # Importing the SDK takes most of the start, and garbage collection would slow it down.
    gc.disable()
    from mkdocs_webmcp._internal.cli.mcp_server import serve_site

    gc.freeze()
    gc.enable()
    serve_site(site, http, public_name)


@main.command()
@click.option(
    "-f",
    "--config-file",
    metavar="CONFIG",
    help="The file that Zensical was given. Default: zensical.toml, or else mkdocs.yml.",
)
@click.option("-s", "--strict", is_flag=True, help="Fail on warnings too.")
def finish(config_file: str | None, strict: bool) -> None:
    """Add the forms, tools and manifest to a site that Zensical has built.

    Exits with 0 when all holds, 1 on faults in the site, and 2 when it could not run.
    """
    if not find_spec("zensical"):
        raise CannotRunError("finish is for sites built by Zensical, which is not installed.")
    try:
        from mkdocs_webmcp._internal.builders.zensical import finishing, inputs
    except ImportError as error:  # The message names the version of Zensical that does not fit.
        raise CannotRunError(str(error)) from None

    try:
        file = inputs.config_file(config_file)
        is_sound = finishing.Finishing(inputs.load(file), file).run(strict=strict)
    except (inputs.CannotFinishError, OSError) as error:
        raise CannotRunError(str(error)) from None
    sys.exit(0 if is_sound else 1)


@main.command()
@click.argument("site_dir", type=click.Path(path_type=Path), default="site")
@click.option("--tool", metavar="NAME", help="The name of a form with a template.")
@click.option(
    "--set",
    "settings",
    metavar="FIELD=VALUE",
    multiple=True,
    help="Fix a field's value. May be repeated.",
)
def answers(site_dir: Path, tool: str | None, settings: list[str]) -> None:
    """Print a template's answer to each combination of its choices, as lines of JSON.

    Exits with 0 when all are listed, failures included, and 2 when it could not run.
    """
    from mkdocs_webmcp._internal.cli.answers import answer_lines

    for line in answer_lines(site_dir, tool, settings):
        click.echo(line)


def _hosts(context: click.Context, option: click.Parameter, hosts: list[str]) -> list[str]:
    for host in hosts:
        if not re.fullmatch(r"[\w.-]+(:\d+)?", host):
            raise click.BadParameter(f"'{host}' is not a host such as 'api.example.org'.")
    return hosts


@main.command()
@click.argument("site_dir", type=click.Path(path_type=Path), default="site")
@click.option(
    "--browser",
    metavar="PATH",
    help=f"The Chrome or Chromium to use. Default: ${BROWSER_VARIABLE}, one on PATH, Playwright's.",
)
@click.option(
    "--allow-host",
    metavar="HOST",
    multiple=True,
    callback=_hosts,
    help="Let pages reach this host. May be repeated.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
def verify(site_dir: Path, browser: str | None, allow_host: list[str], as_json: bool) -> None:
    """Compare a built site's tools with its manifest in Chromium, and try their examples.

    Exits with 0 when all holds, 1 on findings, and 2 when it could not run.
    """
    try:
        if not find_spec("playwright"):
            raise CannotRunError("verify needs Playwright. Install mkdocs-webmcp[verify].")
        from mkdocs_webmcp._internal.cli.verify import pages_to_check, verify

        pages = pages_to_check(site_dir)
        with click.progressbar(pages, label="Verifying", file=sys.stderr) as progress:
            report = verify(site_dir, progress, browser, allow_host)
    except CannotRunError as error:
        if as_json:
            click.echo(json.dumps({"ok": False, "error": str(error)}))
        raise

    if as_json:
        click.echo(json.dumps({"ok": not report.findings, **asdict(report)}, indent=2))
    else:
        for finding in report.findings:
            place = ": ".join(filter(None, [finding.page, finding.tool]))
            click.echo(f"{place}: {finding.message} [{finding.code}]")
            if finding.detail:
                click.echo(indent(finding.detail, "  "))
        click.echo(
            f"Pages: {report.pages}. Tools: {report.tools}. Examples run: {report.examples_run}, "
            f"only filled in: {report.examples_filled}. Findings: {len(report.findings)}."
        )
    sys.exit(1 if report.findings else 0)
