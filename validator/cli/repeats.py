"""Refuses a second `--format`, of which click would keep only the last.

Any other option may be given again, as a script does to overrule its own defaults.
"""

import copy

import click


def refuse_repeats(command: click.Command, arguments: list[str]) -> None:
    params = [copy.copy(param) for param in command.params]
    single = [
        param
        for param in params
        if isinstance(param, click.Option) and param.name == "format" and not param.multiple
    ]
    for option in single:
        option.multiple = True
    # Any other mistake is left to the command itself.
    lenient = click.Command(command.name, params=params)
    parser = lenient.make_parser(click.Context(lenient, resilient_parsing=True))
    given, _, _ = parser.parse_args(list(arguments))
    for option in single:
        values = given.get(option.name or "")
        if isinstance(values, list) and len(set(values)) > 1:
            raise click.UsageError(f"{option.opts[0]} is given twice, and takes one value.")
