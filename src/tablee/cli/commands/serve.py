"""`tablee serve`: run the site."""

import gc
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from tablee.cli.database_flags import DEFAULT_DATA, DatabaseUrl, DataFolder, is_flag
from tablee.storage.errors import StorageUnavailable

if TYPE_CHECKING:
    from tablee.web.site import Site


def _flag(name: str, help: str, **details: Any) -> Any:
    variable = f"TABLEE_{name.upper().replace('-', '_')}"
    return typer.Option(f"--{name}", envvar=variable, help=help, **details)


def command(
    context: typer.Context,
    host: Annotated[str, _flag("host", "0.0.0.0 lets in the rest of the network.")] = "127.0.0.1",
    port: Annotated[int, _flag("port", "0 takes any free port.", min=0, max=65535)] = 8000,
    data: DataFolder = DEFAULT_DATA,
    database: DatabaseUrl = None,
    public_url: Annotated[
        str | None, _flag("public-url", "The address for invitations, behind a tunnel or proxy.")
    ] = None,
    bot_pause: Annotated[
        float, _flag("bot-pause", "Seconds before a bot's turn.", min=0, max=2)
    ] = 0.6,
    bot_workers: Annotated[
        int | None,
        _flag(
            "bot-workers", "Processes that think for bots. By default, to suit the cores.", min=0
        ),
    ] = None,
    registration: Annotated[
        Literal["open", "invitation", "closed"], _flag("registration", "Who may make an account.")
    ] = "open",
    invitation_code: Annotated[
        str | None, _flag("invitation-code", "A lasting code for --registration invitation.")
    ] = None,
    members_only: Annotated[
        bool, _flag("members-only", "Show nothing without an account, which takes an invitation.")
    ] = False,
    rate_limits: Annotated[
        Literal["on", "off"],
        _flag("rate-limits", "Off lifts them, for a load test.", case_sensitive=False),
    ] = "on",
    trusted_proxy: Annotated[
        list[str] | None,
        _flag(
            "trusted-proxy",
            "A proxy's address or network, whose forwarded addresses count. "
            "With --public-url, this machine by default.",
        ),
    ] = None,
    metrics_token: Annotated[
        str | None, _flag("metrics-token", "The bearer token that opens /metrics.")
    ] = None,
    log_format: Annotated[
        Literal["text", "json"], _flag("log-format", "For a person, or for a log collector.")
    ] = "text",
) -> None:
    """Run the site."""
    # Imports make many objects and no garbage, so collecting only slows the start. The server
    # turns the collector back on.
    gc.disable()
    from tablee.tables.thinking.bot_service import default_workers
    from tablee.web.guards import logs
    from tablee.web.serving.server import serve
    from tablee.web.settings import Settings

    logs.configure(log_format)
    # A code implies `--registration invitation`, unless it comes from a variable and that flag
    # was typed.
    overruled = is_flag(context, "registration") and not is_flag(context, "invitation_code")
    if invitation_code and registration == "open" and not overruled:
        registration = "invitation"
    settings = Settings(
        host=host,
        port=port,
        data=data,
        database=database,
        public_url=public_url,
        bot_pause=bot_pause,
        bot_workers=default_workers() if bot_workers is None else bot_workers,
        registration=registration,
        invitation_code=invitation_code,
        members_only=members_only,
        rate_limits=rate_limits == "on",
        trusted_proxies=tuple(" ".join(trusted_proxy or ()).replace(",", " ").split()),
        metrics_token=metrics_token,
        log_format=log_format,
    )
    serve(settings, _announce)


def _announce(site: "Site") -> None:
    from tablee.web.address import EVERY_INTERFACE, own_address

    # A running site survives a failure of its storage, so the failure must be logged.
    StorageUnavailable.logged = True
    own = own_address(site.settings)
    print(f"Tablée is ready at {own}")
    if site.address != own:
        print(f"Friends and phones can join at {site.address}")
    elif site.settings.host in EVERY_INTERFACE:
        print("This computer seems to be on no network. If it is, give --public-url.")
    elif site.local_only:
        print("Only this computer can reach it. To let in your network, add --host 0.0.0.0")
    if site.settings.members_only:
        print("It is for members only. `tablee admin invite` makes a code for a new one, who opens")
        print(f"{site.address}/account. `tablee admin promote NAME` then makes them a moderator.")
    print(f"Games are kept in {site.db.place}")
    if copy := site.db.copy_before_upgrade:
        print(f"It was upgraded. {copy} is a backup from before, to delete once all is well.")
    print("Press Ctrl+C to stop.", flush=True)
