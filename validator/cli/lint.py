from collections.abc import Iterator
from pathlib import Path

import click

from validator.cli import common
from validator.cli.card_data import open_service
from validator.errors import RulesetError, ValidatorError
from validator.report.model import Finding
from validator.report.run import printable
from validator.ruleset.catalog import YAML_SUFFIXES
from validator.ruleset.describe import example_decklist
from validator.ruleset.document import Document, Location, as_list
from validator.ruleset.nicknames import unused_nicknames
from validator.service import FormatName, Service, define_custom_cards
from validator.wording import counted, join, nearest

_SUGGESTIONS_SHOWN = 2


@click.command()
@click.argument("rulesets", nargs=-1, required=True)
@common.cards_option
@click.pass_context
def lint(ctx: click.Context, rulesets: tuple[str, ...], cards: Path | None) -> None:
    """Check rulesets, and judge the example decks written in them.

    Each of RULESETS is a YAML file, a folder of them, or a format's ID. Exits 1 on any mistake.
    """
    service = open_service(cards)
    is_starter = service.store.current().is_starter
    failed = False
    for target in _targets(rulesets):
        try:
            ruleset = service.ruleset(target)
            ruleset.require_card_data(service.store.current())
            document = ruleset.flat.top
            mistakes = list(unused_nicknames(ruleset.flat, service.store.current()))
            mistakes += _judge_examples(service, target, document)
        except ValidatorError as error:
            mistakes = [str(error) if isinstance(error, RulesetError) else f"{target}: {error}"]
        else:
            if not mistakes:
                examples = counted(len(document.get("examples")), "example")
                rules = counted(len(ruleset.all_rules), "rule")
                common.show(f"{common.paint('ok', 'legal')} {target}: {rules}, {examples}\n")
        for mistake in mistakes:
            failed = True
            common.show(f"{common.paint('error', 'error')} {printable(mistake)}\n")
    if is_starter:
        click.echo(
            "Only the built-in cards are loaded, so an unknown name may pass for a newer card. "
            "Run `deck-validator sync`.",
            err=True,
        )
    ctx.exit(int(failed))


def _targets(written: tuple[str, ...]) -> list[FormatName]:
    targets: list[FormatName] = []
    for name in written:
        if not Path(name).is_dir():
            targets.append(common.format_name(name))
        elif files := sorted(path for path in Path(name).iterdir() if path.suffix in YAML_SUFFIXES):
            targets += files
        else:
            raise RulesetError(f"{name} holds no YAML file.")
    return targets


def _is_a_breach(finding: Finding) -> bool:
    return finding.severity != "info" and finding.code != "parameter_inferred"


def _judge_examples(service: Service, target: FormatName, document: Document) -> Iterator[str]:
    for index, example in enumerate(document.get("examples")):
        where = Location(document).at("examples", index)
        decklist, parameters = example_decklist(document, index), example.get("parameters")
        expected = set(as_list(example.get("breaks", ())))
        try:
            known = [*service.ruleset(target, parameters).flat.rules, "decklist"]
            custom = define_custom_cards(example.get("custom_cards"))
            report = service.validate(decklist, target, parameters=parameters, custom_cards=custom)
        except ValidatorError as error:
            yield str(where.error(f"The example cannot be judged. {error}"))
            continue
        broken = [finding for finding in report.findings if _is_a_breach(finding)]
        for rule in sorted(expected - set(known)):
            yield str(where.at("breaks").error(f"There is no rule {rule}.", nearest(rule, known)))
        for finding in (each for each in broken if each.rule not in expected):
            message = (
                f"The example breaks {finding.rule}, which `breaks` does not list. "
                f"{finding.message}"
            )
            yield str(where.error(message, finding.suggestions[:_SUGGESTIONS_SHOWN]))
        if kept := expected.intersection(known) - {finding.rule for finding in broken}:
            yield str(
                where.at("breaks").error(
                    f"The example should break {join(sorted(kept))}, but does not."
                )
            )
