"""Runs the benchmarks, and prints each figure beside its target."""

import compileall
from pathlib import Path
from tempfile import TemporaryDirectory

import click

import mkdocs_webmcp
from benchmarks import (
    build_cost,
    lookup,
    matrix,
    mcp_server,
    page_cost,
    picker,
    refusals,
    section,
    sheet,
    table,
    zensical_cost,
)

BENCHMARKS = {
    benchmark.__name__: benchmark
    for benchmark in (
        build_cost.forms,
        build_cost.bare_forms,
        build_cost.bare_shared_form,
        build_cost.sections,
        build_cost.no_forms,
        build_cost.site_tools,
        build_cost.llms_txt,
        build_cost.scale,
        refusals.refusals,
        zensical_cost.finish,
        page_cost.weight,
        picker.picker,
        section.section_page,
        table.table,
        matrix.matrix,
        sheet.sheet,
        page_cost.first_search,
        lookup.lookup,
        lookup.markdown_cells,
        page_cost.verify,
        mcp_server.mcp,
    )
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(BENCHMARKS)))
@click.option(
    "--docs",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    default=Path(__file__).parents[1] / "docs",
    help="Real pages without front matter, to build the sites from. Default: this manual.",
)
def main(names: list[str], docs: Path) -> None:
    """Run the named benchmarks, or all. Exits with 1 if a target is missed."""
    # As an installed wheel is.
    compileall.compile_dir(Path(mkdocs_webmcp.__file__).parent, quiet=1)
    missed = False
    for name in names or BENCHMARKS:
        with TemporaryDirectory() as folder:
            for figure in BENCHMARKS[name](Path(folder), docs):
                click.echo(figure)
                missed |= figure.missed
    raise SystemExit(missed)


main()
