"""The commands on the HTTP API's tokens: `token add`, `token list` and `token remove`."""

from typing import Annotated

from typer import Argument, Typer

from pptgraph.cli.arguments import AsJson
from pptgraph.cli.output import print_json, print_phrase, print_text
from pptgraph.cli.service import open_runs
from pptgraph.i18n import Phrase

app = Typer(help="Let other programs use `pptgraph serve`.", no_args_is_help=True, rich_markup_mode=None)

Name = Annotated[str, Argument(metavar="NAME")]


@app.command()
def add(name: Name) -> None:
    """Print a new token for the owner NAME. It cannot be shown again."""
    print_text(open_runs().store.tokens.add(name))


@app.command("list")
def list_tokens(as_json: AsJson = False) -> None:
    """List the owners that have a token, with what each has used."""
    tokens = open_runs().store.tokens
    for name in tokens.names():
        totals = tokens.totals(name)._asdict()
        if as_json:
            print_json({"owner": name, **totals})
        else:
            usage = Phrase(
                "{name}  requests: {requests:,}, model calls: {calls:,}, tokens in: {tokens_in:,}, "
                "tokens out: {tokens_out:,}, searches: {searches:,}, pictures: {pictures:,}",
                name=name,
                **totals,
            )
            print_phrase(usage)
    if not tokens.names() and not as_json:
        print_phrase(Phrase("There are no tokens."))


@app.command()
def remove(name: Name) -> None:
    """Revoke a token. Its threads stay, for a later token of that name."""
    open_runs().store.tokens.remove(name)
    print_phrase(Phrase("Revoked the token of {name}.", name=name))
