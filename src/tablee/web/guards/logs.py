"""One stream of structured log lines on standard error, the libraries' included."""

import logging
import sys

import structlog
from structlog.typing import Processor


def configure(log_format: str) -> None:
    """`json` is for a log collector, and has a line for each request; `text` is for a person."""
    shared: list[Processor] = [
        structlog.stdlib.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
    ]
    renderer: Processor = structlog.processors.JSONRenderer()
    if log_format != "json":
        renderer = structlog.dev.ConsoleRenderer(
            colors=sys.stderr.isatty(), exception_formatter=structlog.dev.plain_traceback
        )
    handler = logging.StreamHandler()
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=shared,
            processors=[
                structlog.stdlib.ProcessorFormatter.remove_processors_meta,
                # Plain tracebacks: rich ones show local variables, such as tokens and decks.
                structlog.processors.format_exc_info,
                renderer,
            ],
        )
    )
    # The libraries' info lines quote whole URLs, and anyone who has a table's URL can join it.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("tablee").setLevel(logging.INFO)
    logging.getLogger("uvicorn.error").addFilter(_is_worth_logging)
    structlog.configure(
        processors=[
            structlog.stdlib.filter_by_level,
            *shared,
            structlog.stdlib.ProcessorFormatter.wrap_for_formatter,
        ],
        logger_factory=lambda *_names: logging.getLogger("tablee"),
        wrapper_class=structlog.stdlib.BoundLogger,
    )


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """Drops uvicorn's warnings about malformed input, with which anyone could fill the log."""
    return not str(record.msg).startswith(("Invalid HTTP request", "Invalid UTF-8", "Unsupported"))
