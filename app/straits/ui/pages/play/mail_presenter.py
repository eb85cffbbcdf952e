"""Shows the mail bar on the play page, in a game by mail."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from straits.control.mail.controller import MailController
from straits.ui.panels.mail_bar import MailBar
from straits.ui.widgets import dialogs
from straits.ui.widgets.menu_commands import MenuCommands


def connected_mail_bar(
    page: QWidget, controller: MailController, commands: MenuCommands, send: Callable[..., None]
) -> MailBar:
    """Returns a bar whose buttons and menu call the controller through `send`."""

    def choose_folder() -> None:
        if folder := dialogs.shared_folder(page, Path(controller.mail.folder or Path.home())):
            send(controller.set_folder, folder)

    bar = MailBar(commands.standing_orders)
    bar.orders.setVisible(controller.has_standing_orders)
    bar.draft_changed.connect(controller.set_draft)
    bar.add_asked.connect(lambda: send(controller.add_message))
    bar.consent_toggled.connect(lambda consent: send(controller.toggle_consent, consent))
    bar.write_asked.connect(lambda: send(controller.deliver, True))
    bar.folder_asked.connect(choose_folder)
    bar.folder_cleared.connect(lambda: send(controller.set_folder, None))
    return bar
