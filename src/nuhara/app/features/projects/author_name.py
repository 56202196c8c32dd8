"""The name under which the user annotates."""

from nuhara.app.shell.shell import Shell
from nuhara.corpus.editor import default_author, set_default_author
from nuhara.corpus.records import LAYERS
from nuhara.corpus.team.personal_copy import choose_name, name_to_offer
from nuhara.errors import NuharaError
from nuhara.ui.widgets import dialogs


def install(shell: Shell) -> None:
    shell.add_action("file", "&Your Name…", lambda: _ask_name(shell))
    shell.project_opened.connect(lambda: _offer_name(shell))


def rename_author(shell: Shell, name: str) -> None:
    name = " ".join(name.split())
    if not name or name in LAYERS:
        raise NuharaError(
            f"“{name}” cannot be a person's name here, so it was not changed. Type another."
        )
    if name != default_author():
        set_default_author(name)
    if shell.has_project:
        _switch_author(shell, name)


def _switch_author(shell: Shell, name: str) -> None:
    # On a server, people are known by the role with which they signed in.
    if path := shell.store.path:
        choose_name(shell.store, default_author(), name)
        if name != shell.author:
            shell.open_project(path)


def _ask_name(shell: Shell) -> None:
    dialog = dialogs.question(
        shell.window,
        "Who is annotating?",
        "Each analysis is saved under its author's name. If you change the name, you become "
        f"another annotator. The work done so far stays with “{shell.author}”. You will see it "
        "again when you use that name.",
        "Use This Name",
    )
    name = dialog.add_field(shell.author, "Your name")
    dialog.accepted.connect(lambda: rename_author(shell, name.text()))
    dialog.open()


def _offer_name(shell: Shell) -> None:
    """Under any other name, a colleague would not get the texts that were assigned to them."""
    if (meant := name_to_offer(shell.store, default_author())) is None:
        return
    dialog = dialogs.question(
        shell.window,
        f"Are you {meant}?",
        f"This copy was made for “{meant}”, but your name here is “{shell.author}”. If you use "
        f"the name “{meant}” in this copy, you get the texts that were assigned to that name.",
        "Yes, Take That Name",
    )
    dialog.accepted.connect(lambda: _switch_author(shell, meant))
    dialog.open()
