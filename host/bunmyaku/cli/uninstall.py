"""`bunmyaku uninstall`."""

import sys

import click
from bunmyaku_installer import uninstall as removal
from bunmyaku_installer.browsers import System


@click.command()
@click.option("--purge", is_flag=True, help="Also delete your saved words, corrections and added examples.")
def uninstall(purge: bool) -> None:
    """Remove what set-up wrote, but keep your own data."""
    for name in removal.uninstall(System.current(), with_user_data=purge):
        click.echo(f"Removed {name}")
    for file in removal.user_data():
        click.echo(f"Kept {file}, which is your own data. --purge deletes it.")
    click.echo(f"To finish, remove the extension from your browsers, and the package from {sys.prefix}.")
